package dev.gluejdbc.execution.window;

import dev.gluejdbc.execution.kept.Footprint;
import dev.gluejdbc.execution.kept.KeptRows;
import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Iterators;
import dev.gluejdbc.execution.pipeline.LimitNode;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.execution.rows.StoreReader;
import dev.gluejdbc.execution.sort.KeyRanges;
import dev.gluejdbc.execution.sort.OrderedColumn;
import dev.gluejdbc.execution.sort.RangeByRange;
import dev.gluejdbc.execution.sort.SortNode;
import dev.gluejdbc.execution.sort.SortedAddresses;
import dev.gluejdbc.execution.sort.SortedRange;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.kernel.AggregateFunction;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.Vector;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Collects and sorts its input, prepares each function, and then yields the rows with their values. Input that outgrows
 * memory is taken some partitions at a time, and a partition that does so alone is read from disk in pages.
 */
public final class WindowNode implements Node {
    private static final String PURPOSE = "a window";

    /** For sorting, and for the order that it leaves. */
    private static final int BYTES_PER_ROW = 36;

    /** For a function that holds something for each row or partition. */
    private static final int BYTES_PER_STATE = 40;

    private final Window plan;
    private final Node input;
    private final List<Column> passed;
    private final List<Column> stored;

    /** {@code passed} are the input's columns that the parent reads. */
    public WindowNode(Window plan, Node input, List<Column> passed) {
        this.plan = plan;
        this.input = input;
        this.passed = passed;
        this.stored = Layouts.union(passed, plan.read());
    }

    @Override
    public List<Column> layout() {
        return Layouts.union(
                passed, plan.items().stream().map(Window.Item::column).toList());
    }

    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        List<SortKey> partitions =
                plan.partitions().stream().map(SortKey::ascending).toList();
        return new RangeByRange(
                        scheduler,
                        downstream,
                        PURPOSE,
                        partitions,
                        footprint(),
                        (store, space) -> runInMemory(store, partitions, space, downstream),
                        rows -> runPaged(rows, scheduler, downstream))
                // Only whole partitions may be dropped early.
                .run(input, Hint.about(hints, plan.partitions()), stored);
    }

    private Footprint footprint() {
        List<Window.Call> calls = plan.items().stream().map(Window.Item::call).toList();
        int growing = (int) calls.stream()
                .filter(call ->
                        call.aggregate().filter(AggregateFunction::grows).isPresent())
                .count();
        int others = (int) calls.stream()
                .filter(call -> !call.ownOrder().isEmpty()
                        || (call.aggregate().isPresent() && call.frame().isWholePartition()))
                .count();
        return new Footprint(1 + growing, BYTES_PER_ROW + BYTES_PER_STATE * (growing + others));
    }

    private CompletableFuture<Void> runInMemory(
            RowStore store, List<SortKey> partitions, Workspace space, Downstream downstream) {
        Scheduler scheduler = space.scheduler();
        List<SortKey> keys =
                Stream.concat(partitions.stream(), plan.order().stream()).toList();
        Reservation memory = space.reservation();
        return KeyRanges.of(store, OrderedColumn.of(partitions, stored, store), scheduler, memory)
                .thenCompose(ranges -> {
                    int largest = IntStream.range(0, ranges.count())
                            .map(ranges::sizeOf)
                            .max()
                            .orElseThrow();
                    // An ORDER BY among the arguments needs an array over all addresses, which each range would make
                    // anew.
                    boolean hasOwnOrder = plan.items().stream()
                            .anyMatch(item -> !item.call().ownOrder().isEmpty());
                    if (!hasOwnOrder
                            && largest <= Math.max(2 * SortedRows.SPLIT_ROWS, store.size() / scheduler.threads())) {
                        return scheduler.runEach(
                                ranges.count(), range -> runRange(ranges, range, partitions, keys, space), downstream);
                    }
                    memory.close();
                    return SortedAddresses.of(store, OrderedColumn.of(keys, stored, store), scheduler, memory)
                            .thenCompose(addresses -> SortedRows.of(
                                    Sequence.of(store, stored, addresses), partitions, plan.order(), space))
                            .thenCompose(rows ->
                                    evaluate(rows, space, new PageCache(space, space.reservation()), downstream));
                });
    }

    /** Takes some whole partitions through every step, on one worker and within its cache. */
    private Iterator<Batch> runRange(
            KeyRanges ranges, int range, List<SortKey> partitions, List<SortKey> keys, Workspace space) {
        if (ranges.sizeOf(range) == 0) {
            return Collections.emptyIterator();
        }
        Reservation memory = space.reservation();
        Reservation cached = space.reservation();
        SortedRange sorted = SortedRange.of(ranges, range, store -> OrderedColumn.of(keys, stored, store), memory);
        SortedRows rows = SortedRows.of(
                Sequence.of(sorted.store(), stored, sorted.addresses()), partitions, plan.order(), memory);
        PageCache cache = new PageCache(space, cached);
        List<WindowKernel> kernels = plan.items().stream()
                .map(item -> prepare(
                                item, rows, cache, memory, space.scheduler().cancellation())
                        .get())
                .toList();
        return Iterators.endingWith(batches(rows, kernels, 0, rows.size()), () -> {
            memory.close();
            cached.close();
        });
    }

    private CompletableFuture<Void> runPaged(KeptRows partition, Scheduler scheduler, Downstream downstream) {
        Workspace space = new Workspace(scheduler, PURPOSE);
        return space.during(() -> {
            PageWriter writer = new PageWriter(partition, space);
            Node sorted = plan.order().isEmpty() ? partition : SortNode.of(partition, plan.order(), stored);
            return LimitNode.inOrder(sorted)
                    .run(scheduler, List.of(), Downstream.to(writer))
                    .thenCompose(done -> {
                        PageCache cache = new PageCache(space, space.reservation());
                        return SortedRows.of(writer.finish(cache), List.of(), plan.order(), space)
                                .thenCompose(rows -> evaluate(rows, space, cache, downstream));
                    });
        });
    }

    private CompletableFuture<Void> evaluate(SortedRows rows, Workspace space, PageCache cache, Downstream downstream) {
        Scheduler scheduler = space.scheduler();
        Reservation memory = space.reservation();
        List<Window.Item> items = plan.items();
        AtomicReferenceArray<Supplier<WindowKernel>> prepared = new AtomicReferenceArray<>(items.size());
        // A kernel may have state for every row, so there is one for each worker, not for each split.
        Queue<List<WindowKernel>> idle = new ConcurrentLinkedQueue<>();
        IntFunction<Iterator<Batch>> splits = split -> {
            List<WindowKernel> kernels = Objects.requireNonNullElseGet(
                    idle.poll(),
                    () -> IntStream.range(0, items.size())
                            .mapToObj(item -> prepared.get(item).get())
                            .toList());
            return Iterators.endingWith(
                    batches(rows, kernels, split * SortedRows.SPLIT_ROWS, SortedRows.splitEnd(split, rows.size())),
                    () -> idle.add(kernels));
        };
        return scheduler
                .forEach(
                        items.size(),
                        item -> prepared.set(
                                item, prepare(items.get(item), rows, cache, memory, scheduler.cancellation())))
                .thenCompose(done -> scheduler.runEach(SortedRows.splits(rows.size()), splits, downstream));
    }

    private Supplier<WindowKernel> prepare(
            Window.Item item, SortedRows rows, PageCache cache, Reservation memory, Cancellation cancellation) {
        Window.Call call = item.call();
        return switch (call.function()) {
            case AGGREGATE -> new WindowAggregate(call, rows, memory, cancellation).prepare(cache);
            case FILL -> Fill.prepare(call, rows, memory, cancellation);
            case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST, NTILE -> {
                Lineup lineup = Lineup.of(call, rows, memory, cancellation);
                yield () -> new Ranking(item, rows, lineup.fork());
            }
            case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE -> {
                Lineup lineup = Lineup.of(call, rows, memory, cancellation);
                yield () -> new Navigation(call, rows, lineup.fork());
            }
        };
    }

    private Iterator<Batch> batches(SortedRows rows, List<WindowKernel> kernels, int start, int end) {
        StoreReader reader = new StoreReader(passed.stream().map(rows::column).toList());

        return new Iterator<>() {
            private int first = start;

            @Override
            public boolean hasNext() {

                return first < end;
            }

            @Override
            public Batch next() {
                int count = Math.min(rows.sequence().batchRows(), end - first);
                Vector[] vectors = new Vector[passed.size() + kernels.size()];
                reader.read(rows.sequence().addresses(first, count), count, false, vectors, 0);
                for (int item = 0; item < kernels.size(); item++) {
                    vectors[passed.size() + item] = kernels.get(item).evaluate(first, count);
                }
                first += count;
                return new Batch(count, vectors);
            }
        };
    }
}
