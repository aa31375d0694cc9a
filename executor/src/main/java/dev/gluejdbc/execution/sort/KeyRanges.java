package dev.gluejdbc.execution.sort;

import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.runtime.Cancellation;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Divides stored rows into consecutive ranges of their keys, with bounds taken from a sample. Workers can then sort a
 * range each, and nothing is left to merge. Rows that tie are in the same range.
 */
final class KeyRanges {
    /** A range number for each row, and its address in the range's list. */
    static final int BYTES_PER_ROW = Byte.BYTES + Integer.BYTES;

    private static final int MIN_ROWS_PER_RANGE = 1 << 15;
    private static final int RANGES_PER_THREAD = 4;
    private static final int SAMPLES_PER_RANGE = 64;

    private final RowStore store;
    private final List<OrderedColumn> keys;
    /** The address of the last key of each range but the last. */
    private final int[] bounds;

    private final byte[][] rangeOfRow;

    KeyRanges(RowStore store, List<OrderedColumn> keys, int threads, Cancellation cancellation) {
        this.store = store;
        this.keys = keys;
        int wanted = threads == 1 ? 1 : Math.min(Byte.MAX_VALUE, threads * RANGES_PER_THREAD);
        int ranges = Math.max(1, Math.min(wanted, store.size() / MIN_ROWS_PER_RANGE));
        int[] sample = sample((ranges - 1) * SAMPLES_PER_RANGE);
        AddressSorter.sort(sample, keys, cancellation);
        bounds = IntStream.range(1, ranges)
                .map(range -> sample[range * sample.length / ranges])
                .toArray();
        rangeOfRow = new byte[store.chunks().size()][];
    }

    private int[] sample(int size) {
        Random random = new Random(size);
        return IntStream.range(0, size)
                .map(draw -> random.nextInt(store.chunks().size()))
                .map(chunk -> RowStore.address(
                        chunk, random.nextInt(store.chunks().get(chunk).size())))
                .toArray();
    }

    int count() {
        return bounds.length + 1;
    }

    /** Finds the range of each row of one chunk. Different chunks may be classified at once. */
    void classify(int chunk) {
        byte[] ranges = new byte[store.chunks().get(chunk).size()];
        for (int offset = 0; offset < ranges.length; offset++) {
            int low = 0;
            int high = bounds.length;
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (OrderedColumn.compare(keys, RowStore.address(chunk, offset), bounds[middle]) > 0) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            ranges[offset] = (byte) low;
        }
        rangeOfRow[chunk] = ranges;
    }

    /** The rows of one range in stored order, once all chunks are classified. */
    int[] addressesOf(int range) {
        int size = 0;
        for (byte[] ranges : rangeOfRow) {
            for (byte candidate : ranges) {
                size += candidate == range ? 1 : 0;
            }
        }
        int[] addresses = new int[size];
        int found = 0;
        for (int chunk = 0; chunk < rangeOfRow.length; chunk++) {
            for (int offset = 0; offset < rangeOfRow[chunk].length; offset++) {
                if (rangeOfRow[chunk][offset] == range) {
                    addresses[found++] = RowStore.address(chunk, offset);
                }
            }
        }
        return addresses;
    }
}
