package dev.gluejdbc.execution.sort;

import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.FlatVector;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Divides stored rows into consecutive ranges of their keys, with bounds taken from a sample. Workers can then sort a
 * range each within their caches, and nothing is left to merge. Rows that tie are in the same range.
 */
public final class KeyRanges {
    /** Each row's offset in its chunk's list, a share of that list's index, and its address in the range's list. */
    static final int BYTES_PER_ROW = Character.BYTES + 1 + Integer.BYTES;

    private static final int ROWS_PER_RANGE = 1 << 15;
    private static final int MAX_RANGES = 256;
    private static final int SAMPLES_PER_RANGE = 32;

    private final RowStore store;
    private final List<OrderedColumn> keys;

    /** The address of the last key of each range but the last. */
    private final int[] bounds;

    /** By chunk, its offsets in the order of their ranges, and where in that list each range starts. */
    private final char[][] offsets;

    private final char[][] starts;

    private KeyRanges(RowStore store, List<OrderedColumn> keys) {
        this.store = store;
        this.keys = keys;
        int ranges = keys.isEmpty() ? 1 : Math.max(1, Math.min(MAX_RANGES, store.size() / ROWS_PER_RANGE));
        int[] sample = sample((ranges - 1) * SAMPLES_PER_RANGE);
        AddressSorter.sort(sample, keys);
        bounds = IntStream.range(1, ranges)
                .map(range -> sample[range * sample.length / ranges])
                .toArray();
        offsets = new char[store.chunks().size()][];
        starts = new char[offsets.length][];
    }

    /** Finds the range of each row, on all workers. */
    public static CompletableFuture<KeyRanges> of(
            RowStore store, List<OrderedColumn> keys, Scheduler scheduler, Reservation memory) {
        memory.grow((long) store.size() * BYTES_PER_ROW);
        KeyRanges ranges = new KeyRanges(store, keys);
        if (ranges.count() == 1) {
            return CompletableFuture.completedFuture(ranges);
        }
        BoundSearch search = new BoundSearch(keys, ranges.bounds);
        return scheduler
                .forEach(store.chunks().size(), chunk -> ranges.classify(chunk, search))
                .thenApply(done -> ranges);
    }

    public int count() {
        return bounds.length + 1;
    }

    public int sizeOf(int range) {
        return count() == 1
                ? store.size()
                : Arrays.stream(starts)
                        .mapToInt(ofChunk -> ofChunk[range + 1] - ofChunk[range])
                        .sum();
    }

    RowStore store() {
        return store;
    }

    /** The rows of one range in stored order. */
    int[] addressesOf(int range) {
        if (count() == 1) {
            return store.addresses();
        }
        int[] addresses = new int[sizeOf(range)];
        int found = 0;
        for (int chunk = 0; chunk < offsets.length; chunk++) {
            for (int place = starts[chunk][range]; place < starts[chunk][range + 1]; place++) {
                addresses[found++] = RowStore.address(chunk, offsets[chunk][place]);
            }
        }
        return addresses;
    }

    private int[] sample(int size) {
        Random random = new Random(size);
        return IntStream.range(0, size)
                .map(draw -> random.nextInt(store.chunks().size()))
                .map(chunk -> RowStore.address(
                        chunk, random.nextInt(store.chunks().get(chunk).size())))
                .toArray();
    }

    /** A counting sort of the chunk's offsets by range. */
    private void classify(int chunk, BoundSearch search) {
        int size = store.chunks().get(chunk).size();
        int[] ranges = new int[size];
        search.find(
                keys.stream()
                        .map(key -> key.values().vectorAt(RowStore.address(chunk, 0)))
                        .toArray(FlatVector[]::new),
                size,
                ranges);
        char[] edges = new char[count() + 1];
        for (int range : ranges) {
            edges[range]++;
        }
        for (int range = 1; range < edges.length; range++) {
            edges[range] += edges[range - 1];
        }
        offsets[chunk] = new char[size];
        for (int offset = size - 1; offset >= 0; offset--) {
            offsets[chunk][--edges[ranges[offset]]] = (char) offset;
        }
        starts[chunk] = edges;
    }
}
