package dev.gluejdbc.execution.sort;

import dev.gluejdbc.execution.kept.Footprint;
import dev.gluejdbc.execution.kept.KeptRows;
import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Iterators;
import dev.gluejdbc.execution.pipeline.LimitNode;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.execution.rows.StoreReader;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.GroupLimit;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.Batch;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts all rows and yields them all, or some of each group. */
public final class SortNode implements Node {
    /** Keeps {@code count} rows after {@code offset} of each run of rows that tie on the first {@code keyCount} keys. */
    private record PerGroup(int keyCount, long offset, long count) {}

    private static final Footprint FOOTPRINT = new Footprint(1, KeyRanges.BYTES_PER_ROW + AddressSorter.BYTES_PER_ROW);

    private final Node input;
    private final List<SortKey> keys;
    private final @Nullable PerGroup perGroup;

    /** The first keys: rows that tie on them must be sorted together. */
    private final List<SortKey> dividing;

    private final List<Column> layout;
    private final List<Column> stored;

    private SortNode(Node input, List<SortKey> keys, @Nullable PerGroup perGroup, List<Column> layout) {
        this.input = input;
        this.keys = keys;
        this.perGroup = perGroup;
        this.dividing = perGroup == null ? keys : keys.subList(0, perGroup.keyCount());
        this.layout = layout;
        this.stored = Layouts.union(layout, keys.stream().map(SortKey::column).toList());
    }

    public static SortNode of(Node input, List<SortKey> keys, List<Column> wanted) {
        return new SortNode(input, keys, null, wanted);
    }

    public static SortNode of(GroupLimit limit, Node input, List<Column> wanted) {
        Stream<SortKey> groups = limit.groups().stream().map(SortKey::ascending);
        PerGroup perGroup = new PerGroup(limit.groups().size(), limit.offset(), limit.count());
        return new SortNode(input, Stream.concat(groups, limit.keys().stream()).toList(), perGroup, wanted);
    }

    @Override
    public List<Column> layout() {
        return layout;
    }

    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        // Dropping a whole group early is safe, but dropping some of its rows would change which ones come first.
        List<Column> safe = perGroup == null
                ? layout
                : dividing.stream().map(SortKey::column).toList();
        return new RangeByRange(
                        scheduler,
                        downstream,
                        "a sort",
                        dividing,
                        FOOTPRINT,
                        (store, space) -> sort(store, space.reservation(), scheduler, downstream),
                        rows -> ofOneKey(rows).run(scheduler, List.of(), downstream))
                .run(input, Hint.about(hints, safe), stored);
    }

    /** Rows that all tie are in order already. */
    private Node ofOneKey(KeptRows rows) {
        return perGroup == null
                ? rows.narrowedTo(layout.size())
                : new LimitNode(
                        of(rows, keys.subList(perGroup.keyCount(), keys.size()), layout),
                        perGroup.offset(),
                        perGroup.count(),
                        layout);
    }

    private CompletableFuture<Void> sort(
            RowStore store, Reservation reservation, Scheduler scheduler, Downstream downstream) {
        return KeyRanges.of(store, OrderedColumn.of(dividing, stored, store), scheduler, reservation)
                .thenCompose(ranges -> scheduler.runEach(
                        ranges.count(), range -> sortRange(ranges, range, reservation.sibling()), downstream));
    }

    private Iterator<Batch> sortRange(KeyRanges ranges, int range, Reservation memory) {
        SortedRange sorted = SortedRange.of(ranges, range, store -> OrderedColumn.of(keys, stored, store), memory);
        int[] addresses = sorted.addresses();
        int kept = perGroup == null
                ? addresses.length
                : keepPerGroup(addresses, OrderedColumn.of(dividing, stored, sorted.store()), perGroup);
        return Iterators.endingWith(
                new StoreReader(sorted.store(), Layouts.positions(layout, stored))
                        .batches(addresses, 0, kept, sorted.store().batchRows()),
                memory::close);
    }

    /** Moves the rows to keep to the front, and returns how many they are. */
    private static int keepPerGroup(int[] addresses, List<OrderedColumn> groupKeys, PerGroup limit) {
        int kept = 0;
        int leader = 0;
        long rank = 0;
        for (int index = 0; index < addresses.length; index++, rank++) {
            if (index == 0 || OrderedColumn.compare(groupKeys, addresses[index], leader) != 0) {
                leader = addresses[index];
                rank = 0;
            }
            if (rank >= limit.offset() && rank - limit.offset() < limit.count()) {
                addresses[kept++] = addresses[index];
            }
        }
        return kept;
    }
}
