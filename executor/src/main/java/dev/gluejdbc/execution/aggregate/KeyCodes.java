package dev.gluejdbc.execution.aggregate;

import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.DictionaryVector;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Packs the grouping keys of a row into one long, a {@link KeyDigit} for each. Rows with equal codes are in the same group.
 * Keys with the same ids, as the columns of one joined table have, share a digit.
 */
final class KeyCodes {
    /** Few entries often agree by chance, and each change of leaders changes the codes. */
    private static final int MAX_CODES_WITHOUT_SHARING = 1 << 15;

    private final int[] positions;
    private final KeyDigit[] digits;

    /** For each key, the first one with the same ids. Only those have a digit in the code. */
    private final int[] leaders;

    private double span;

    KeyCodes(int[] positions) {
        this.positions = positions;
        digits = Stream.generate(KeyDigit::new).limit(positions.length).toArray(KeyDigit[]::new);
        leaders = new int[positions.length];
    }

    boolean suit(Batch batch) {
        for (int position : positions) {
            if (!KeyDigit.suits(batch.column(position))) {
                return false;
            }
        }
        return true;
    }

    /** Prepares for a batch that they {@link #suit}, and tells whether earlier codes have lost their meaning. */
    boolean adopt(Batch batch) {
        boolean changed = false;
        double unshared = 1;
        for (int key = 0; key < digits.length; key++) {
            changed |= digits[key].adopt(batch.column(positions[key]), batch.size());
            unshared *= digits[key].radix();
        }
        span = 1;
        for (int key = 0; key < digits.length; key++) {
            int leader = unshared <= MAX_CODES_WITHOUT_SHARING ? key : leaderOf(batch, key);
            changed |= leader != leaders[key];
            leaders[key] = leader;
            span *= leader == key ? digits[key].radix() : 1;
        }
        return changed;
    }

    /** All codes are below this. */
    double span() {
        return span;
    }

    boolean standForText() {
        return Arrays.stream(digits).anyMatch(KeyDigit::isText);
    }

    /** Only while the span fits a long. */
    void write(Batch batch, long[] codes) {
        Arrays.fill(codes, 0, batch.size(), 0);
        for (int key = 0; key < digits.length; key++) {
            if (leaders[key] == key) {
                digits[key].append(batch.column(positions[key]), batch.size(), codes);
            }
        }
    }

    private int leaderOf(Batch batch, int key) {
        if (batch.column(positions[key]) instanceof DictionaryVector own) {
            for (int leader = 0; leader < key; leader++) {
                if (leaders[leader] == leader
                        && batch.column(positions[leader]) instanceof DictionaryVector other
                        && Arrays.equals(other.ids(), 0, batch.size(), own.ids(), 0, batch.size())) {
                    return leader;
                }
            }
        }
        return key;
    }
}
