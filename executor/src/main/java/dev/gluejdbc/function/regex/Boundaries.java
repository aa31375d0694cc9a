package dev.gluejdbc.function.regex;

/** What a pattern can require of the place between two characters, as bits that are numbered as in RE2/J. */
final class Boundaries {
    /** Stands for the character before the first, and for that after the last. */
    static final int NO_CHARACTER = -1;

    static final int LINE_START = 1;
    static final int LINE_END = 2;
    static final int TEXT_START = 4;
    static final int TEXT_END = 8;
    static final int WORD_EDGE = 16;
    static final int NO_WORD_EDGE = 32;
    static final int ALL = 63;

    private Boundaries() {}

    static int between(int before, int after) {
        return (before == NO_CHARACTER ? TEXT_START | LINE_START : before == '\n' ? LINE_START : 0)
                | (after == NO_CHARACTER ? TEXT_END | LINE_END : after == '\n' ? LINE_END : 0)
                | (isInWords(before) == isInWords(after) ? NO_WORD_EDGE : WORD_EDGE);
    }

    /** Those that can hold before a character, whatever precedes it. */
    static int possibleBefore(int after) {
        return between(NO_CHARACTER, after) | WORD_EDGE | NO_WORD_EDGE;
    }

    /** One character for all that make the same boundaries. */
    static int representative(int character) {
        return character == NO_CHARACTER || character == '\n' ? character : isInWords(character) ? '_' : ' ';
    }

    private static boolean isInWords(int character) {
        return (character >= 'a' && character <= 'z')
                || (character >= 'A' && character <= 'Z')
                || (character >= '0' && character <= '9')
                || character == '_';
    }
}
