package dev.gluejdbc.execution.window;

import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.execution.rows.StoredColumn;
import dev.gluejdbc.execution.sort.OrderedColumn;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Gatherer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * A window's rows, in order.
 *
 * @param peers the rows of a partition that tie in the window's order
 */
record SortedRows(Sequence sequence, List<OrderedColumn> order, Runs partitions, Runs peers) {
    /** A whole number of pages, and so of words of marks, which workers can therefore set side by side. */
    static final int SPLIT_ROWS = 16 * Batch.MAX_ROWS;

    /** Finds where the partitions and the groups of peers start. */
    static CompletableFuture<SortedRows> of(
            Sequence rows, List<SortKey> partitionKeys, List<SortKey> orderKeys, Workspace space) {
        Boundaries found = new Boundaries(rows, partitionKeys, orderKeys, space.reservation());
        return space.scheduler().forEach(splits(rows.size()), found::mark).thenApply(done -> found.finish());
    }

    /** The same on the caller's thread. */
    static SortedRows of(Sequence rows, List<SortKey> partitionKeys, List<SortKey> orderKeys, Reservation memory) {
        Boundaries found = new Boundaries(rows, partitionKeys, orderKeys, memory);
        IntStream.range(0, splits(rows.size())).forEach(found::mark);
        return found.finish();
    }

    static int splits(int size) {
        return (int) ((size + (SPLIT_ROWS - 1L)) / SPLIT_ROWS);
    }

    static int splitEnd(int split, int size) {
        return (int) Math.min(size, (split + 1L) * SPLIT_ROWS);
    }

    int size() {
        return sequence.size();
    }

    int address(int position) {
        return sequence.address(position);
    }

    StoredColumn column(Column column) {
        return sequence.column(column);
    }

    /** Reads a column at consecutive positions, on one thread. */
    Reader reader(Column column) {
        return new Reader(column(column), sequence);
    }

    private static final class Boundaries {
        private final Sequence rows;
        private final List<OrderedColumn> partitions;
        private final List<OrderedColumn> order;
        private final Reservation memory;
        private final long[] partitionStarts;
        private final long[] peerStarts;

        Boundaries(Sequence rows, List<SortKey> partitionKeys, List<SortKey> orderKeys, Reservation memory) {
            this.rows = rows;
            this.memory = memory;
            partitions = OrderedColumn.of(partitionKeys, rows::column);
            order = OrderedColumn.of(orderKeys, rows::column);
            partitionStarts = Marks.wordsFor(rows.size(), memory);
            peerStarts = Marks.wordsFor(rows.size(), memory);
        }

        void mark(int split) {
            Checkpoint.pass();
            for (int position = split * SPLIT_ROWS; position < splitEnd(split, rows.size()); position++) {
                if (position == 0 || differs(partitions, position)) {
                    Marks.set(partitionStarts, position);
                    Marks.set(peerStarts, position);
                } else if (differs(order, position)) {
                    Marks.set(peerStarts, position);
                }
            }
        }

        SortedRows finish() {
            return new SortedRows(
                    rows,
                    order,
                    new Runs(rows.size(), new Marks(partitionStarts), memory),
                    new Runs(rows.size(), new Marks(peerStarts), memory));
        }

        private boolean differs(List<OrderedColumn> keys, int position) {
            return OrderedColumn.compare(keys, rows.address(position - 1), rows.address(position)) != 0;
        }
    }

    /** A result is valid until the next call. */
    static final class Reader {
        private final StoredColumn column;
        private final Sequence sequence;
        private final FlatVector buffer;
        private final Gatherer flattener;

        private Reader(StoredColumn column, Sequence sequence) {
            this.column = column;
            this.sequence = sequence;
            buffer = FlatVector.of(column.type());
            flattener = new Gatherer(column.type());
        }

        FlatVector read(int first, int count) {
            return at(sequence.addresses(first, count), count);
        }

        FlatVector at(int[] wanted, int count) {
            return flattener.flatten(column.gather(wanted, count, false, buffer), count);
        }
    }
}
