package dev.gluejdbc.function.regex;

import com.google.re2j.ProgramView.Kind;
import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.function.loop.Slice;
import java.util.Arrays;

/**
 * Finds the first match and its groups by trying the ways in the order of preference. A way that comes to a fork at a
 * position where another has been is given up, which keeps the time linear. A look at the next byte rules out one side of
 * most forks, so that most texts are read just once.
 */
final class Backtracker {
    enum Outcome {
        FOUND,
        ABSENT,
        /** An attempt went further than its visits can be remembered. */
        TOO_LONG
    }

    private static final int MAX_VISITS = 1 << 17;
    private static final int MAX_STACK = 1 << 18;
    private static final int MIN_WINDOW = 32;

    // What can be done at a fork, as bits. None is set until it has been worked out.
    private static final int KNOWN = 1;
    private static final int FIRST = 2;
    private static final int SECOND = 4;
    /** The first way takes the byte, and comes straight back. */
    private static final int LOOPS = 8;

    private static final int ONLY_LOOPS = KNOWN | FIRST | LOOPS;

    // What can come next, besides an ASCII character.
    private static final int OTHER_CHARACTER = Characters.ASCII;
    private static final int END = OTHER_CHARACTER + 1;
    private static final int SYMBOLS = END + 1;

    private final Program program;
    private final Instruction[] instructions;
    /** For each instruction, two words with a bit for each ASCII character that it takes. */
    private final long[] asciiSets;
    /** For each fork, its number among the forks. */
    private final int[] forkNumbers;

    private final int forks;
    private final int maxWindow;
    /** By fork and symbol. */
    private final byte[] choices;

    private final byte[] startChoices = new byte[SYMBOLS];

    /**
     * For each fork, a ring of {@link #window} positions. A visit is noted as its position plus {@link #epoch}, which grows
     * with each search, so nothing is ever cleared.
     */
    private long[] visits = {};

    private int window;
    private long epoch = 1;

    /** Pairs of a place and a position to go on from, or of a complemented slot of the groups and what to put back. */
    private int[] stack = new int[MIN_WINDOW];

    private int depth;

    /** Whether no way of this search has failed yet. */
    private boolean isFirstWay;

    Backtracker(Program program) {
        this.program = program;
        instructions = program.instructions();
        asciiSets = new long[2 * instructions.length];
        forkNumbers = new int[instructions.length];
        int count = 0;
        for (int place = 0; place < instructions.length; place++) {
            forkNumbers[place] = instructions[place].kind() == Kind.FORK ? count++ : -1;
            int[] ranges = instructions[place].ranges();
            for (int index = 0; index < ranges.length && ranges[index] < Characters.ASCII; index += 2) {
                for (int each = ranges[index]; each <= Math.min(ranges[index + 1], Characters.ASCII - 1); each++) {
                    asciiSets[2 * place + each / Long.SIZE] |= 1L << each;
                }
            }
        }
        forks = count;
        maxWindow = Integer.highestOneBit(MAX_VISITS / Math.max(forks, 1));
        choices = new byte[maxWindow < MIN_WINDOW ? 0 : forks * SYMBOLS];
    }

    /** Puts where each group starts and ends into {@code groups}, with -1 for those that take no part. */
    Outcome find(Slice text, int from, int[] groups) {
        if (maxWindow < MIN_WINDOW) {
            return Outcome.TOO_LONG;
        }
        if (window <= text.length() && window < maxWindow) {
            window = 2 * Integer.highestOneBit(Math.min(Math.max(text.length(), 1), maxWindow / 2));
            visits = new long[forks * window];
        }
        Arrays.fill(groups, -1);
        isFirstWay = true;
        Outcome outcome = Outcome.ABSENT;
        int last = program.isAnchored() ? 0 : text.length();
        for (int start = from; start <= last && outcome == Outcome.ABSENT; ) {
            int symbol = symbolAt(text, start);
            if (mayStartWith(symbol)) {
                groups[0] = start;
                outcome = attempt(text, start, groups);
            }
            start += symbol == OTHER_CHARACTER ? Characters.widthAt(text, start) : 1;
        }
        epoch += text.length() + 1L;
        return outcome;
    }

    private Outcome attempt(Slice text, int start, int[] groups) {
        depth = 0;
        Outcome outcome = run(text, program.start(), start, groups);
        isFirstWay = false;
        while (outcome == Outcome.ABSENT && depth > 0) {
            depth -= 2;
            if (stack[depth] < 0) {
                groups[~stack[depth]] = stack[depth + 1];
            } else {
                outcome = run(text, stack[depth], stack[depth + 1], groups);
            }
        }
        return outcome;
    }

    /** Follows one way to its end, and leaves those that branch off it on the stack. */
    private Outcome run(Slice text, int firstPlace, int firstPosition, int[] groups) {
        Checkpoint.pass();
        int place = firstPlace;
        int position = firstPosition;
        while (true) {
            Instruction instruction = instructions[place];
            Kind kind = instruction.kind();
            int next = instruction.next();
            if (kind == Kind.CHARACTER) {
                position = take(place, text, position);
            } else if (kind == Kind.FORK) {
                position = visit(place, text, position, groups[0]);
                if (position - groups[0] >= window || depth > MAX_STACK) {
                    return Outcome.TOO_LONG;
                }
                next = position < 0 ? -1 : choose(place, text, position);
            } else if (kind == Kind.SAVE) {
                push(~instruction.argument(), groups[instruction.argument()]);
                groups[instruction.argument()] = position;
            } else if (kind == Kind.MATCH) {
                groups[1] = position;
                return Outcome.FOUND;
            } else if (kind == Kind.FAIL || (kind == Kind.ASSERT && !holds(instruction.argument(), text, position))) {
                return Outcome.ABSENT;
            }
            if (position < 0 || next < 0) {
                return Outcome.ABSENT;
            }
            place = next;
        }
    }

    /** The position after the next character, or -1 if the instruction does not take it. */
    private int take(int place, Slice text, int position) {
        int symbol = symbolAt(text, position);
        if (symbol < Characters.ASCII) {
            return (asciiSets[2 * place + (symbol >> 6)] >>> symbol & 1) != 0 ? position + 1 : -1;
        }
        if (symbol == END) {
            return -1;
        }
        int width = Characters.widthAt(text, position);
        return instructions[place].takes(Characters.at(text, position, width)) ? position + width : -1;
    }

    /** Goes round a fork's loop for as long as there is no other way. Returns where that ends, or -1 if it is a second visit. */
    private int visit(int place, Slice text, int from, int start) {
        int ring = forkNumbers[place] * window;
        int row = forkNumbers[place] * SYMBOLS;
        int position = isFirstWay ? skipLoop(row, text, from, start + Math.min(window, text.length() - start)) : from;
        for (; position - start < window; position++) {
            int slot = ring + (position & (window - 1));
            if (visits[slot] == epoch + position) {
                return -1;
            }
            visits[slot] = epoch + position;
            if (choices[row + symbolAt(text, position)] != ONLY_LOOPS) {
                break;
            }
        }
        return position;
    }

    /** Notes no visits, which costs a later way one more pass at most. */
    private int skipLoop(int row, Slice text, int from, int limit) {
        byte[] data = text.data();
        int index = text.start() + from;
        int end = text.start() + limit;
        while (index < end && data[index] >= 0 && choices[row + data[index]] == ONLY_LOOPS) {
            index++;
        }
        return index - text.start();
    }

    /** The place at which to go on from a fork, or -1. */
    private int choose(int place, Slice text, int position) {
        Instruction fork = instructions[place];
        int symbol = symbolAt(text, position);
        int cell = forkNumbers[place] * SYMBOLS + symbol;
        if (choices[cell] == 0) {
            choices[cell] = choiceAt(place, symbol);
        }
        int ways = choices[cell] & (FIRST | SECOND);
        if (ways == (FIRST | SECOND)) {
            push(fork.argument(), position);
        }
        return ways == 0 ? -1 : ways == SECOND ? fork.argument() : fork.next();
    }

    private byte choiceAt(int place, int symbol) {
        Instruction fork = instructions[place];
        Instruction body = instructions[fork.next()];
        boolean loops = body.kind() == Kind.CHARACTER && body.next() == place && symbol < Characters.ASCII;
        return (byte) (KNOWN
                | (mayGoOn(fork.next(), symbol) ? FIRST : 0)
                | (mayGoOn(fork.argument(), symbol) ? SECOND : 0)
                | (loops ? LOOPS : 0));
    }

    private boolean mayStartWith(int symbol) {
        if (startChoices[symbol] == 0) {
            startChoices[symbol] = (byte) (mayGoOn(program.start(), symbol) ? KNOWN | FIRST : KNOWN);
        }
        return startChoices[symbol] != KNOWN;
    }

    private boolean mayGoOn(int place, int symbol) {
        int character = symbol == END ? Boundaries.NO_CHARACTER : symbol;
        for (Instruction reached : program.reach(Boundaries.possibleBefore(character), place)) {
            if (reached.kind() == Kind.MATCH || symbol == OTHER_CHARACTER || reached.takes(character)) {
                return true;
            }
        }
        return false;
    }

    private void push(int place, int position) {
        if (depth == stack.length) {
            stack = Arrays.copyOf(stack, 2 * depth);
        }
        stack[depth++] = place;
        stack[depth++] = position;
    }

    /** One byte on each side is enough, since only ASCII characters make lines and words. */
    private static boolean holds(int boundaries, Slice text, int position) {
        int before = position == 0 ? Boundaries.NO_CHARACTER : text.byteAt(position - 1) & 0xFF;
        int after = position == text.length() ? Boundaries.NO_CHARACTER : text.byteAt(position) & 0xFF;
        return (boundaries & ~Boundaries.between(before, after)) == 0;
    }

    private static int symbolAt(Slice text, int position) {
        return position < text.length() ? Math.min(text.byteAt(position) & 0xFF, OTHER_CHARACTER) : END;
    }
}
