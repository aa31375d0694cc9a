package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.error.Checkpoint;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells which of some longs has a rank, by a radix sort that goes on only where it is asked. The values are divided into
 * ranges by their leading bits, and a range is divided again when a rank in it is first wanted. That takes linear time
 * for a few ranks, and no more than a sort for all.
 */
final class LazyOrder {
    private static final int MAX_SORTED = 64;
    private static final int MAX_BITS = 10;

    /** Shared with the ranges, each of which reorders its own part. */
    private final long[] values;

    private final int first;
    /** Where each range ends; none if the values are in order. */
    private int[] ends = {};

    private @Nullable LazyOrder[] ranges = {};

    /** The pieces stay as they are, and hold at least one value. */
    LazyOrder(List<long[]> pieces, int size) {
        this(pieces, size, new long[size], 0);
    }

    private LazyOrder(List<long[]> pieces, int size, long[] values, int first) {
        this.values = values;
        this.first = first;
        if (size > MAX_SORTED) {
            divide(pieces, size);
            return;
        }
        int filled = first;
        for (long[] piece : pieces) {
            System.arraycopy(piece, 0, values, filled, piece.length);
            filled += piece.length;
        }
        Arrays.sort(values, first, filled);
    }

    /** Ranks count from 0. */
    long at(int rank) {
        if (ends.length == 0) {
            return values[rank];
        }
        int range = rangeOf(rank);
        int start = range == 0 ? first : ends[range - 1];
        LazyOrder order = ranges[range];
        if (order == null) {
            order = new LazyOrder(
                    List.of(Arrays.copyOfRange(values, start, ends[range])), ends[range] - start, values, start);
            ranges[range] = order;
        }
        return order.at(rank);
    }

    /** The first that ends after the rank. Empty ranges end alike, which the JDK's search does not allow for. */
    private int rangeOf(int rank) {
        int low = 0;
        for (int high = ends.length - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (ends[middle] > rank) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private void divide(List<long[]> pieces, int size) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (long[] piece : pieces) {
            for (long value : piece) {
                least = Math.min(least, value);
                greatest = Math.max(greatest, value);
            }
        }
        int bits = Math.min(MAX_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(size));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - bits);
        int[] places = new int[1 << bits];
        for (long[] piece : pieces) {
            count(piece, least, shift, places);
        }
        for (int range = 0, start = first; range < places.length; range++) {
            start += places[range];
            places[range] = start - places[range];
        }
        for (long[] piece : pieces) {
            place(piece, least, shift, places);
        }
        if (shift > 0) {
            ends = places;
            ranges = new LazyOrder[places.length];
        }
    }

    private static void count(long[] piece, long least, int shift, int[] counts) {
        for (long value : piece) {
            counts[(int) ((value - least) >>> shift)]++;
        }
    }

    private void place(long[] piece, long least, int shift, int[] places) {
        Checkpoint.pass();
        for (long value : piece) {
            values[places[(int) ((value - least) >>> shift)]++] = value;
        }
    }
}
