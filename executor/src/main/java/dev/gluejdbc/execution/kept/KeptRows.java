package dev.gluejdbc.execution.kept;

import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.rows.Chunk;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Rows in order, in memory or on disk. They can be run any number of times while their workspace is open. */
public final class KeptRows implements Node {
    private static final int ROWS_PER_SPLIT = 16 * Batch.MAX_ROWS;

    private final List<Column> layout;
    private final List<Stretch> stretches;
    private final long size;
    private final long bytes;

    KeptRows(List<Column> layout, List<Stretch> stretches) {
        this(
                layout,
                stretches,
                stretches.stream().mapToLong(Stretch::rows).sum(),
                stretches.stream().mapToLong(Stretch::bytes).sum());
    }

    private KeptRows(List<Column> layout, List<Stretch> stretches, long size, long bytes) {
        this.layout = layout;
        this.stretches = stretches;
        this.size = size;
        this.bytes = bytes;
    }

    public static KeptRows of(List<Column> layout, List<Chunk> chunks) {
        return new KeptRows(
                layout, chunks.stream().<Stretch>map(Stretch.InMemory::new).toList());
    }

    /** One after the other. There is at least one, and all have the same layout. */
    public static KeptRows concatenate(List<KeptRows> parts) {
        return new KeptRows(
                parts.get(0).layout,
                parts.stream().flatMap(part -> part.stretches.stream()).toList());
    }

    @Override
    public List<Column> layout() {
        return layout;
    }

    public long size() {
        return size;
    }

    /** In memory, on average. */
    public long bytesPerRow() {
        return 1 + bytes / Math.max(1, size);
    }

    long bytes(Footprint footprint) {
        return footprint.of(size, bytes);
    }

    public boolean isInMemory() {
        return stretches.stream().allMatch(Stretch.InMemory.class::isInstance);
    }

    /** Whether an operator could load them. One row cannot be divided, so it is worth a try. */
    public boolean fit(Workspace space, Footprint footprint) {
        return size <= 1 || space.hasRoomFor(bytes(footprint));
    }

    /** The same rows with only their first columns, which are then the only ones decoded. */
    public KeptRows narrowedTo(int width) {
        return new KeptRows(layout.subList(0, width), stretches, size, bytes);
    }

    /** Some rows, and those after them. */
    public record Cut(KeptRows first, KeptRows rest) {}

    /** Cuts off as many rows as fit, and at least one block of them. */
    public Cut cutToFit(Workspace space, Footprint footprint) {
        int end = stretches.isEmpty()
                ? 0
                : endOfGroup(0, stretch -> footprint.of(stretch.rows(), stretch.bytes()), space.share());
        KeptRows first = new KeptRows(layout, stretches.subList(0, end));
        return new Cut(
                first,
                new KeptRows(layout, stretches.subList(end, stretches.size()), size - first.size, bytes - first.bytes));
    }

    /** Read on the caller's thread. */
    public Iterable<Chunk> chunks() {
        return () -> read(stretches);
    }

    /** The first chunk of each of so many stretches, drawn by their numbers of rows; in the order of the draws. */
    public Stream<Chunk> sample(int draws) {
        long[] ends = new long[stretches.size()];
        for (int stretch = 0; stretch < ends.length; stretch++) {
            ends[stretch] = (stretch == 0 ? 0 : ends[stretch - 1])
                    + stretches.get(stretch).rows();
        }
        return new Random(size).longs(draws, 1, size + 1).mapToObj(row -> {
            int found = Arrays.binarySearch(ends, row);
            return read(List.of(stretches.get(found < 0 ? -found - 1 : found))).next();
        });
    }

    /** The rows as a store, if they are {@linkplain #isInMemory in memory}, where their workspace has reserved them. */
    public RowStore store(Workspace space) {
        return pack(
                stretches.stream()
                        .map(stretch -> ((Stretch.InMemory) stretch).chunk())
                        .toList(),
                space.reservation());
    }

    /** Reads the rows into a workspace, on all workers. */
    public CompletableFuture<RowStore> load(Workspace space, Footprint footprint) {
        Reservation memory = space.reservation();
        // All of it beforehand, so that nobody counts on the same room meanwhile.
        memory.grow(bytes(footprint));
        List<List<Stretch>> splits = splits();
        List<List<Chunk>> loaded = Stream.<List<Chunk>>generate(ArrayList::new)
                .limit(splits.size())
                .toList();
        return space.scheduler()
                .forEach(splits.size(), split -> read(splits.get(split)).forEachRemaining(loaded.get(split)::add))
                .thenApply(done -> {
                    List<Chunk> chunks = loaded.stream().flatMap(List::stream).toList();
                    loaded.forEach(List::clear);
                    memory.resize(
                            chunks.stream().mapToLong(Chunk::retainedBytes).sum());
                    return pack(chunks, memory);
                });
    }

    private RowStore pack(List<Chunk> chunks, Reservation memory) {
        return RowStore.packed(Layouts.types(layout), chunks, memory);
    }

    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        return run(scheduler, downstream, (chunk, first) -> chunk.asBatch());
    }

    /** The same rows with one more column, which counts them from 0. */
    public Node numberedAs(Column number) {
        return Node.of(
                Layouts.union(layout, List.of(number)),
                (scheduler, hints, downstream) -> run(scheduler, downstream, (chunk, first) -> {
                    LongVector numbers = new LongVector();
                    numbers.reset(chunk.size());
                    Arrays.setAll(numbers.values(), row -> first + row);
                    FlatVector[] columns = Arrays.copyOf(chunk.columns(), layout.size() + 1);
                    columns[layout.size()] = numbers;
                    return new Batch(chunk.size(), columns);
                }));
    }

    /** @param toBatch is also given the number of rows before the chunk */
    private CompletableFuture<Void> run(
            Scheduler scheduler, Downstream downstream, BiFunction<Chunk, Long, Batch> toBatch) {
        List<List<Stretch>> splits = splits();
        long[] before = new long[splits.size() + 1];
        for (int split = 0; split < splits.size(); split++) {
            before[split + 1] = before[split]
                    + splits.get(split).stream().mapToLong(Stretch::rows).sum();
        }
        IntFunction<Iterator<Batch>> batches = split -> new Iterator<>() {
            private final Iterator<Chunk> chunks = read(splits.get(split));
            private long first = before[split];

            @Override
            public boolean hasNext() {
                return chunks.hasNext();
            }

            @Override
            public Batch next() {
                Batch batch = toBatch.apply(chunks.next(), first);
                first += batch.size();
                return batch;
            }
        };
        return scheduler.runEach(
                splits.size(),
                batches,
                scheduler.stopwatch().map(watch -> watch.timing(downstream)).orElse(downstream));
    }

    private Iterator<Chunk> read(List<Stretch> some) {
        return new StretchReader(Layouts.types(layout), some);
    }

    private List<List<Stretch>> splits() {
        List<List<Stretch>> splits = new ArrayList<>();
        for (int first = 0; first < stretches.size(); ) {
            int end = endOfGroup(first, Stretch::rows, ROWS_PER_SPLIT);
            splits.add(stretches.subList(first, end));
            first = end;
        }
        return splits;
    }

    private int endOfGroup(int first, ToLongFunction<Stretch> weight, long maxWeight) {
        int end = first + 1;
        long total = weight.applyAsLong(stretches.get(first));
        for (; end < stretches.size() && total + weight.applyAsLong(stretches.get(end)) <= maxWeight; end++) {
            total += weight.applyAsLong(stretches.get(end));
        }
        return end;
    }
}
