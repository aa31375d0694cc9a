package dev.gluejdbc.function.text;

import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.function.loop.Slice;

/** Matches the patterns of GLOB, byte by byte as DuckDB does. */
final class GlobPattern {
    private static final int NO_MATCH = -1;

    private GlobPattern() {}

    /** After a mismatch only the latest star needs to take more, so the work is at most the product of the lengths. */
    static boolean matches(Slice text, Slice pattern) {
        int next = 0;
        int afterStar = NO_MATCH;
        int takenByStar = 0;
        int position = 0;
        while (position < text.length()) {
            if (next < pattern.length() && pattern.byteAt(next) == '*') {
                afterStar = ++next;
                takenByStar = position;
                continue;
            }
            next = next < pattern.length() ? afterElement(pattern, next, text.byteAt(position++)) : NO_MATCH;
            if (next == NO_MATCH) {
                if (afterStar == NO_MATCH) {
                    return false;
                }
                Checkpoint.pass();
                next = afterStar;
                position = ++takenByStar;
            }
        }
        while (next < pattern.length() && pattern.byteAt(next) == '*') {
            next++;
        }
        return next == pattern.length();
    }

    /** Where the pattern goes on if its element at the start matches the byte. */
    private static int afterElement(Slice pattern, int start, byte wanted) {
        return switch (pattern.byteAt(start)) {
            case '?' -> start + 1;
            case '[' -> afterSet(pattern, start + 1, wanted & 0xFF);
            case '\\' -> start + 1 < pattern.length() && pattern.byteAt(start + 1) == wanted ? start + 2 : NO_MATCH;
            default -> pattern.byteAt(start) == wanted ? start + 1 : NO_MATCH;
        };
    }

    /** A closing bracket that comes first is a member. */
    private static int afterSet(Slice pattern, int start, int wanted) {
        boolean inverted = start < pattern.length() && pattern.byteAt(start) == '!';
        int first = inverted ? start + 1 : start;
        boolean found = false;
        int next = first;
        while (next < pattern.length()) {
            if (pattern.byteAt(next) == ']' && next > first) {
                return found != inverted ? next + 1 : NO_MATCH;
            }
            boolean isRange =
                    next + 2 < pattern.length() && pattern.byteAt(next + 1) == '-' && pattern.byteAt(next + 2) != ']';
            int last = isRange ? next + 2 : next;
            found |= wanted >= (pattern.byteAt(next) & 0xFF) && wanted <= (pattern.byteAt(last) & 0xFF);
            next = last + 1;
        }
        return NO_MATCH;
    }
}
