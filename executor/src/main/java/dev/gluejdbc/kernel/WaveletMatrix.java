package dev.gluejdbc.kernel;

import dev.gluejdbc.error.Checkpoint;
import java.util.Arrays;

/**
 * Answers questions about the order of the numbers in a few ranges of an array, in one step for each of their bits. Each level
 * holds one bit of every number, from the highest down, and passes the numbers on with those whose bit is zero in front.
 *
 * <p>Ranges are given as the first position and the one after the last of each, and must not overlap. One thread uses a
 * matrix at a time; {@link #fork} makes another.
 */
public final class WaveletMatrix {
    private static final int WORD_SHIFT = 6;

    private static final class Level {
        private final long[] bits;
        private final int[] onesBeforeWord;
        private final int zeros;

        Level(long[] bits, int[] onesBeforeWord, int zeros) {
            this.bits = bits;
            this.onesBeforeWord = onesBeforeWord;
            this.zeros = zeros;
        }

        int onesBefore(int position) {
            int word = position >> WORD_SHIFT;
            return onesBeforeWord[word] + Long.bitCount(bits[word] & ((1L << position) - 1));
        }
    }

    private final Level[] levels;
    private int[] positions = {};
    private int[] ones = {};

    private WaveletMatrix(Level[] levels) {
        this.levels = levels;
    }

    /** Of numbers that are not negative, such as ranks. */
    public static WaveletMatrix of(int[] numbers) {
        return new WaveletMatrix(levels(numbers.clone()));
    }

    private static Level[] levels(int[] numbers) {
        int[] spare = new int[numbers.length];
        Level[] levels = new Level
                [Integer.SIZE
                        - Integer.numberOfLeadingZeros(
                                Arrays.stream(numbers).max().orElse(0))];
        for (int bit = levels.length - 1; bit >= 0; bit--) {
            long[] bits = new long[(numbers.length >> WORD_SHIFT) + 1];
            int zeros = 0;
            Checkpoint.pass();
            for (int position = 0; position < numbers.length; position++) {
                int number = numbers[position];
                int one = number >> bit & 1;
                bits[position >> WORD_SHIFT] |= (long) one << position;
                // Both are written, and the wrong one overwritten later, since a branch here could not be predicted.
                spare[position - zeros] = number;
                numbers[zeros] = number;
                zeros += 1 - one;
            }
            System.arraycopy(spare, 0, numbers, zeros, numbers.length - zeros);
            int[] onesBeforeWord = new int[bits.length];
            for (int word = 1; word < bits.length; word++) {
                onesBeforeWord[word] = onesBeforeWord[word - 1] + Long.bitCount(bits[word - 1]);
            }
            levels[bit] = new Level(bits, onesBeforeWord, zeros);
        }
        return levels;
    }

    /** Shares the levels. */
    public WaveletMatrix fork() {
        return new WaveletMatrix(levels);
    }

    /** The number that would stand at an index if those in the ranges were sorted. */
    public int select(int[] bounds, int ranges, int index) {
        start(bounds, ranges);
        int rest = index;
        int number = 0;
        for (int bit = levels.length - 1; bit >= 0; bit--) {
            int zeros = countZeros(levels[bit], ranges);
            boolean isOne = rest >= zeros;
            descend(levels[bit], ranges, isOne);
            if (isOne) {
                rest -= zeros;
                number |= 1 << bit;
            }
        }
        return number;
    }

    /** How many numbers in the ranges are less than a limit, which is not negative. */
    public int countBelow(int[] bounds, int ranges, int limit) {
        int count = 0;
        if (limit >> levels.length > 0) {
            for (int bound = 0; bound < 2 * ranges; bound += 2) {
                count += bounds[bound + 1] - bounds[bound];
            }
            return count;
        }
        start(bounds, ranges);
        for (int bit = levels.length - 1; bit >= 0; bit--) {
            int zeros = countZeros(levels[bit], ranges);
            boolean isOne = (limit >> bit & 1) == 1;
            descend(levels[bit], ranges, isOne);
            count += isOne ? zeros : 0;
        }
        return count;
    }

    private void start(int[] bounds, int ranges) {
        if (positions.length < 2 * ranges) {
            positions = new int[2 * ranges];
            ones = new int[2 * ranges];
        }
        System.arraycopy(bounds, 0, positions, 0, 2 * ranges);
    }

    private int countZeros(Level level, int ranges) {
        int zeros = 0;
        for (int bound = 0; bound < 2 * ranges; bound += 2) {
            ones[bound] = level.onesBefore(positions[bound]);
            ones[bound + 1] = level.onesBefore(positions[bound + 1]);
            zeros += positions[bound + 1] - positions[bound] - (ones[bound + 1] - ones[bound]);
        }
        return zeros;
    }

    /** Follows the numbers with one value of the bit, just counted, to the next level. */
    private void descend(Level level, int ranges, boolean isOne) {
        for (int bound = 0; bound < 2 * ranges; bound++) {
            positions[bound] = isOne ? level.zeros + ones[bound] : positions[bound] - ones[bound];
        }
    }

    public long retainedBytes() {
        return Arrays.stream(levels).mapToLong(level -> level.bits.length).sum() * (Long.BYTES + Integer.BYTES);
    }
}
