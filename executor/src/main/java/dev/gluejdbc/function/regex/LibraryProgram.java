package dev.gluejdbc.function.regex;

import com.google.re2j.Pattern;
import dev.gluejdbc.function.regex.Instruction.Kind;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.stream.IntStream;

/**
 * Reads the program that RE2/J has compiled, which it does not publish. A parser of our own would be a second opinion on
 * what a pattern means. The jar holds its own copy of the library, so the fields are those that the tests have seen.
 */
final class LibraryProgram {
    private static final Field EXPRESSION = field("Pattern", "re2");
    private static final Field PROGRAM = field("RE2", "prog");
    private static final Field INSTRUCTIONS = field("Prog", "inst");
    private static final Field START = field("Prog", "start");
    private static final Field OPERATION = field("Inst", "op");
    private static final Field NEXT = field("Inst", "out");
    private static final Field ARGUMENT = field("Inst", "arg");
    private static final Field RUNES = field("Inst", "runes");
    private static final Method NEXT_CASE = nextCaseMethod();

    /** By the library's operation, which counts from 1. All later ones take a character. */
    private static final Kind[] KINDS = {Kind.FORK, Kind.FORK, Kind.SAVE, Kind.ASSERT, Kind.FAIL, Kind.MATCH, Kind.SKIP
    };

    private static final int IGNORES_CASE = 1;
    private static final int[] NO_RANGES = {};

    /** Old forms of Cyrillic letters, which Java knows and the library's tables do not. */
    private static final char FIRST_OLD_FORM = 0x1C80;

    private static final char LAST_OLD_FORM = 0x1C88;

    // The library goes from case to case of a letter until it is back, which from these it never is, so compiling
    // (?i)[\x{80}-\x{FFFF}] would not end. Each becomes its own only case.
    static {
        try {
            char[] nextCases = (char[]) field("UnicodeTables", "CASE_ORBIT").get(null);
            for (char letter = FIRST_OLD_FORM; letter <= LAST_OLD_FORM; letter++) {
                nextCases[letter] = letter;
            }
        } catch (IllegalAccessException failure) {
            throw changed(failure);
        }
    }

    private LibraryProgram() {}

    /** Patterns are compiled here, so that the library has been mended by then. */
    static Pattern compile(String expression, int flags) {
        return Pattern.compile(expression, flags);
    }

    static Program of(Pattern pattern) {
        try {
            Object program = PROGRAM.get(EXPRESSION.get(pattern));
            Object[] theirs = (Object[]) INSTRUCTIONS.get(program);
            Instruction[] ours = new Instruction[pattern.programSize()];
            for (int index = 0; index < ours.length; index++) {
                ours[index] = instruction(theirs[index]);
            }
            return new Program(ours, START.getInt(program));
        } catch (ReflectiveOperationException failure) {
            throw changed(failure);
        }
    }

    private static Instruction instruction(Object theirs) throws ReflectiveOperationException {
        int operation = OPERATION.getInt(theirs);
        int argument = ARGUMENT.getInt(theirs);
        if (operation <= KINDS.length) {
            return new Instruction(KINDS[operation - 1], NEXT.getInt(theirs), argument, NO_RANGES);
        }
        int[] runes = (int[]) RUNES.get(theirs);
        int[] ranges = runes.length == 1 ? rangesOf(runes[0], (argument & IGNORES_CASE) != 0) : runes;
        return new Instruction(Kind.CHARACTER, NEXT.getInt(theirs), 0, ranges);
    }

    private static int[] rangesOf(int character, boolean ignoresCase) throws ReflectiveOperationException {
        IntStream.Builder ends = IntStream.builder();
        int next = character;
        do {
            ends.add(next).add(next);
            next = ignoresCase ? (int) NEXT_CASE.invoke(null, next) : character;
        } while (next != character);
        return ends.build().sorted().toArray();
    }

    private static Field field(String owner, String name) {
        try {
            Field field = libraryClass(owner).getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (ReflectiveOperationException failure) {
            throw changed(failure);
        }
    }

    private static Method nextCaseMethod() {
        try {
            Method method = libraryClass("Unicode").getDeclaredMethod("simpleFold", int.class);
            method.setAccessible(true);
            return method;
        } catch (ReflectiveOperationException failure) {
            throw changed(failure);
        }
    }

    /** Wherever shading has moved it. */
    private static Class<?> libraryClass(String name) throws ClassNotFoundException {
        return Class.forName(Pattern.class.getPackageName() + "." + name, false, Pattern.class.getClassLoader());
    }

    private static LinkageError changed(ReflectiveOperationException cause) {
        return new LinkageError("This version of RE2/J keeps its programs differently.", cause);
    }
}
