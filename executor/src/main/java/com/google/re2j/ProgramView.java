package com.google.re2j;

import java.util.stream.IntStream;

/**
 * Shows the program that RE2/J has compiled for a pattern, since a parser of our own would be a second opinion on what a
 * pattern means. Instructions are known by their places.
 */
public final class ProgramView {
    /** What an instruction does. */
    public enum Kind {
        CHARACTER,
        FORK,
        SAVE,
        ASSERT,
        SKIP,
        MATCH,
        FAIL
    }

    private static final int[] NO_RANGES = {};

    /** Old forms of Cyrillic letters, which Java knows and the library's tables do not. */
    private static final char FIRST_OLD_FORM = 0x1C80;

    private static final char LAST_OLD_FORM = 0x1C88;

    // The library goes from case to case of a letter until it is back, which from these it never is, so compiling
    // (?i)[\x{80}-\x{FFFF}] would not end. Each becomes its own only case.
    static {
        for (char letter = FIRST_OLD_FORM; letter <= LAST_OLD_FORM; letter++) {
            UnicodeTables.CASE_ORBIT[letter] = letter;
        }
    }

    private final Prog program;

    public ProgramView(Pattern pattern) {
        program = pattern.re2().prog;
    }

    /** Patterns are compiled here, so that the library has been mended by then. */
    public static Pattern compile(String expression, int flags) {
        return Pattern.compile(expression, flags);
    }

    public int size() {
        return program.numInst();
    }

    public int start() {
        return program.start;
    }

    public Kind kind(int place) {
        return switch (program.getInst(place).op) {
            case Inst.RUNE, Inst.RUNE1, Inst.RUNE_ANY, Inst.RUNE_ANY_NOT_NL -> Kind.CHARACTER;
            case Inst.ALT, Inst.ALT_MATCH -> Kind.FORK;
            case Inst.CAPTURE -> Kind.SAVE;
            case Inst.EMPTY_WIDTH -> Kind.ASSERT;
            case Inst.NOP -> Kind.SKIP;
            case Inst.MATCH -> Kind.MATCH;
            case Inst.FAIL -> Kind.FAIL;
            default -> throw new IllegalStateException("Unknown instruction " + program.getInst(place));
        };
    }

    public int next(int place) {
        return program.getInst(place).out;
    }

    public int argument(int place) {
        return program.getInst(place).arg;
    }

    /** The first and the last code point of each range that the instruction takes, with every case spelled out. */
    public int[] ranges(int place) {
        Inst instruction = program.getInst(place);
        if (kind(place) != Kind.CHARACTER) {
            return NO_RANGES;
        }
        if (instruction.runes.length != 1) {
            return instruction.runes;
        }
        IntStream.Builder ends = IntStream.builder();
        int next = instruction.runes[0];
        do {
            ends.add(next).add(next);
            next = (instruction.arg & RE2.FOLD_CASE) != 0 ? Unicode.simpleFold(next) : next;
        } while (next != instruction.runes[0]);
        return ends.build().sorted().toArray();
    }
}
