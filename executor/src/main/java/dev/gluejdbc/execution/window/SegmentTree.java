package dev.gluejdbc.execution.window;

import dev.gluejdbc.kernel.Accumulator;
import dev.gluejdbc.kernel.AggregateFunction;
import dev.gluejdbc.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An aggregate's state for every aligned block of 1, 2, 4, ... leaves. Any range is at most two blocks of each size,
 * and those are merged from left to right, so that an aggregate may depend on the order.
 */
final class SegmentTree {
    private final List<Accumulator> levels = new ArrayList<>();

    /** @param leaves has {@code size} groups */
    SegmentTree(AggregateFunction function, Accumulator leaves, int size) {
        levels.add(leaves);
        int[] halves = IntStream.range(0, size).toArray();
        int[] wholes = IntStream.range(0, size).map(half -> half / 2).toArray();
        for (int blocks = size / 2; blocks > 0; blocks /= 2) {
            Accumulator level = function.accumulators().get();
            level.ensureGroups(blocks);
            for (int first = 0; first < 2 * blocks; first += Batch.MAX_ROWS) {
                int end = Math.min(2 * blocks, first + Batch.MAX_ROWS);
                level.merge(
                        Arrays.copyOfRange(wholes, first, end),
                        levels.get(levels.size() - 1),
                        Arrays.copyOfRange(halves, first, end),
                        end - first);
            }
            levels.add(level);
        }
    }

    long retainedBytes() {
        return levels.stream().mapToLong(Accumulator::retainedBytes).sum();
    }

    /**
     * Adds ranges of leaves to groups of the totals. Each range's start moves right, by ever larger blocks while that
     * aligns it, and then by ever smaller ones.
     */
    void addRanges(Accumulator totals, int[] groups, int[] starts, int[] ends, int count) {
        int longest = 0;
        for (int range = 0; range < count; range++) {
            longest = Math.max(longest, ends[range] - starts[range]);
        }
        int height = Integer.SIZE - Integer.numberOfLeadingZeros(longest);
        int[] targets = new int[count];
        int[] blocks = new int[count];
        for (int step = 0; step < 2 * height; step++) {
            boolean rising = step < height;
            int level = rising ? step : 2 * height - 1 - step;
            int size = 1 << level;
            int taken = 0;
            for (int range = 0; range < count; range++) {
                int start = starts[range];
                if (ends[range] - start >= size && (!rising || (start & size) != 0)) {
                    targets[taken] = groups[range];
                    blocks[taken++] = start >> level;
                    starts[range] = start + size;
                }
            }
            totals.merge(targets, levels.get(level), blocks, taken);
        }
    }
}
