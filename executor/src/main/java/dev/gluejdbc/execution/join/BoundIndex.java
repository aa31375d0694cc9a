package dev.gluejdbc.execution.join;

import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.execution.rows.StoredColumn;
import dev.gluejdbc.execution.sort.AddressSorter;
import dev.gluejdbc.execution.sort.OrderedColumn;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.FlatVector;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Spares a join the pairs that its inequalities rule out. Each key's run of build rows is sorted by one operand, so the
 * bounds on that operand are binary searches. A tree over the runs holds the extremes of a second operand, and leads from
 * one row that satisfies its bound straight to the next. The pairs that are left are still tested in full.
 */
final class BoundIndex {
    /** Shorter runs are cheaper to test than to search. */
    private static final int MIN_AVERAGE_RUN = 32;

    private static final int NONE = -1;

    private final List<JoinBound> bounds;
    private final StoredColumn[] operands;
    private final int[] addresses;

    /** The bounds on the operand that is sorted by, and the one that the tree serves. */
    private final int[] sorted;

    private final int searched;

    private final boolean descending;
    private final boolean nearestFirst;

    /** A binary heap of addresses, each the best of those below it. The leaves are {@link #addresses}. */
    private final int[] tree;

    private BoundIndex(JoinTable table, JoinShape shape, RowStore values, Reservation memory) {
        bounds = shape.bounds();
        operands = IntStream.range(0, bounds.size()).mapToObj(values::column).toArray(StoredColumn[]::new);
        addresses = table.addresses();
        sorted = IntStream.range(0, bounds.size())
                .mapToObj(one -> IntStream.range(0, bounds.size())
                        .filter(other ->
                                bounds.get(other).build().equals(bounds.get(one).build()) && !isOpenAtBuild(other))
                        .toArray())
                .max(Comparator.comparing((int[] group) -> ordersPartners(group, shape))
                        .thenComparingInt(group -> group.length))
                .orElseThrow();
        nearestFirst = ordersPartners(sorted, shape);
        descending = nearestFirst && shape.nearestBy().orElseThrow().descending();
        searched = IntStream.range(0, bounds.size())
                .filter(bound -> Arrays.binarySearch(sorted, bound) < 0)
                .findFirst()
                .orElse(NONE);
        for (int key = 0; sorted.length > 0 && key < table.keyCount(); key++) {
            int[] run = Arrays.copyOfRange(addresses, table.starts()[key], table.starts()[key + 1]);
            if (run.length > 1) {
                AddressSorter.sort(
                        run, List.of(new OrderedColumn(operands[sorted[0]], descending, descending)), memory);
                System.arraycopy(run, 0, addresses, table.starts()[key], run.length);
            }
        }
        int leaves = searched == NONE ? 0 : Integer.highestOneBit(2 * addresses.length - 1);
        memory.grow(2L * leaves * Integer.BYTES);
        tree = new int[2 * leaves];
        for (int node = tree.length - 1; node > 0; node--) {
            tree[node] = node >= leaves
                    ? addresses[Math.min(node - leaves, addresses.length - 1)]
                    : better(tree[2 * node], tree[2 * node + 1]);
        }
    }

    /** Reorders the table's runs, whose rows have the given layout. */
    static Optional<BoundIndex> of(JoinTable table, JoinShape shape, List<Column> layout, Reservation memory) {
        List<JoinBound> bounds = shape.bounds();
        long mostUnsearched =
                shape.nearestBy().isPresent() ? table.keyCount() : (long) table.keyCount() * MIN_AVERAGE_RUN;
        if (bounds.isEmpty() || table.addresses().length <= mostUnsearched) {
            return Optional.empty();
        }
        return BoundOperands.of(
                        table.rows(), bounds.stream().map(JoinBound::build).toList(), layout, memory)
                .map(values -> new BoundIndex(table, shape, values, memory));
    }

    private boolean ordersPartners(int[] group, JoinShape shape) {
        return group.length > 0
                && shape.nearestBy()
                        .filter(key -> key.column().equals(bounds.get(group[0]).build()))
                        .isPresent();
    }

    /** Whether the runs are in the order of {@link JoinShape#nearestBy}. */
    boolean hasNearestFirst() {
        return nearestFirst;
    }

    /** Where in a run the rows start, or end, that the sorted bounds allow. {@code probes} are the bounds' other operands. */
    int edge(boolean isEnd, FlatVector[] probes, int row, int from, int to) {
        int low = from;
        int high = to;
        for (int bound : sorted) {
            if ((bounds.get(bound).wantsHigh() != descending) != isEnd) {
                int edge = search(bound, probes[bound], row, low, high);
                low = isEnd ? low : edge;
                high = isEnd ? edge : high;
            }
        }
        return isEnd ? high : low;
    }

    /** The first place from {@code from} on that the tree's bound allows; at least {@code to} if there is none before. */
    int next(FlatVector[] probes, int row, int from, int to) {
        if (searched == NONE || from >= to) {
            return from;
        }
        int leaves = tree.length / 2;
        int node = leaves + from;
        for (int height = 0; !holds(searched, probes[searched], row, tree[node]); ) {
            for (node++; node % 2 == 0; height++) {
                node /= 2;
            }
            if (node == 1 || ((long) node << height) - leaves >= to) {
                return to;
            }
        }
        while (node < leaves) {
            node = 2 * node + (holds(searched, probes[searched], row, tree[2 * node]) ? 0 : 1);
        }
        return node - leaves;
    }

    /** The first place at which the bound begins, or ceases, to hold. NULLs count as high values. */
    private int search(int bound, FlatVector probe, int row, int from, int to) {
        boolean wantsHigh = bounds.get(bound).wantsHigh();
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            boolean isHigh = (operands[bound].isNull(addresses[middle]) && !probe.isNull(row))
                    || holds(bound, probe, row, addresses[middle]) == wantsHigh;
            if (isHigh != descending) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private boolean holds(int index, FlatVector probe, int row, int address) {
        JoinBound bound = bounds.get(index);
        StoredColumn build = operands[index];
        if (probe.isNull(row) || build.isNull(address)) {
            return (probe.isNull(row) && bound.isOpenAt(bound.probe()))
                    || (build.isNull(address) && isOpenAtBuild(index));
        }
        return bound.operator().holds(probe.compare(row, build.vectorAt(address), RowStore.offsetOf(address)));
    }

    private int better(int one, int other) {
        StoredColumn build = operands[searched];
        if (build.isNull(one) || build.isNull(other)) {
            return build.isNull(one) == isOpenAtBuild(searched) ? one : other;
        }
        int order =
                build.vectorAt(one).compare(RowStore.offsetOf(one), build.vectorAt(other), RowStore.offsetOf(other));
        return (order > 0) == bounds.get(searched).wantsHigh() ? one : other;
    }

    private boolean isOpenAtBuild(int bound) {
        return bounds.get(bound).isOpenAt(bounds.get(bound).build());
    }
}
