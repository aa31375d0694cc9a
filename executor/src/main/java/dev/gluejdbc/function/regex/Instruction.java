package dev.gluejdbc.function.regex;

import com.google.re2j.ProgramView.Kind;
import java.util.Arrays;

/**
 * One step of a {@link Program}.
 *
 * @param next the instruction that follows, or that a fork prefers
 * @param argument a fork's other way, the number of a saved position, or the {@link Boundaries} that are required
 * @param ranges the first and the last code point of each range of characters that it takes, ascending
 */
@SuppressWarnings("ArrayRecordComponent") // Instructions are never compared, and repetitions share their ranges.
record Instruction(Kind kind, int next, int argument, int[] ranges) {
    boolean takes(int codePoint) {
        int found = Arrays.binarySearch(ranges, codePoint);
        return found >= 0 || ~found % 2 == 1;
    }

    boolean isLiteral() {
        return ranges.length == 2 && ranges[0] == ranges[1];
    }

    int[] successors() {
        return switch (kind) {
            case FORK -> new int[] {next, argument};
            case MATCH, FAIL -> new int[0];
            default -> new int[] {next};
        };
    }
}
