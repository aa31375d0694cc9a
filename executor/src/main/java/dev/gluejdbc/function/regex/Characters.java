package dev.gluejdbc.function.regex;

import dev.gluejdbc.function.loop.Slice;

/** Decodes UTF-8 for the matchers, which must agree on it. A byte that starts no character counts as U+FFFD. */
final class Characters {
    static final int ASCII = 128;

    static final int REPLACEMENT = 0xFFFD;
    /** By the number of bytes, the least code point that needs them. */
    private static final int[] LEAST = {0, 0, 0x80, 0x800, 0x10000};

    private Characters() {}

    static int widthAt(Slice text, int position) {
        int width = Integer.numberOfLeadingZeros(~text.byteAt(position) & 0xFF) - 24;
        if (width < 2 || width >= LEAST.length || width > text.length() - position) {
            return 1;
        }
        for (int offset = 1; offset < width; offset++) {
            if ((text.byteAt(position + offset) & 0xC0) != 0x80) {
                return 1;
            }
        }
        int codePoint = text.codePointAt(position);
        boolean isSurrogate = codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
        return codePoint >= LEAST[width] && codePoint <= Character.MAX_CODE_POINT && !isSurrogate ? width : 1;
    }

    static int at(Slice text, int position, int width) {
        return width > 1 || text.byteAt(position) >= 0 ? text.codePointAt(position) : REPLACEMENT;
    }

    /** The end of the text counts as one more character. */
    static int after(Slice text, int position) {
        return position + (position < text.length() ? widthAt(text, position) : 1);
    }
}
