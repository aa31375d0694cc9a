package dev.gluejdbc.execution.window;

import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.execution.rows.StoredColumn;
import dev.gluejdbc.grammar.WindowSyntax.Exclusion;
import dev.gluejdbc.grammar.WindowSyntax.Reach;
import dev.gluejdbc.kernel.Accumulator;
import dev.gluejdbc.kernel.AggregateFunction;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Any aggregate over a frame, by the cheapest method that the frame and the aggregate allow. */
final class WindowAggregate {
    private final Window.Call call;
    private final AggregateFunction function;
    private final SortedRows rows;
    private final Reservation memory;
    private final Cancellation cancellation;

    /** Answers the first {@code count} frames. For one thread. */
    private interface Method {
        void aggregate(Frames frames, int count, FlatVector result);
    }

    WindowAggregate(Window.Call call, SortedRows rows, Reservation memory, Cancellation cancellation) {
        this.call = call;
        this.function = call.aggregate().orElseThrow();
        this.rows = rows;
        this.memory = memory;
        this.cancellation = cancellation;
    }

    Supplier<WindowKernel> prepare(PageCache cache) {
        if (call.frame().isWholePartition()) {
            return byPartition();
        }
        if (function.frames().isPresent()) {
            return rows.sequence().isOnDisk() ? () -> byFrame(new NearbyIndex()) : byIndexOfAll();
        }
        if (function.grows()) {
            boolean onlyGrows = call.frame().start().reach() == Reach.UNBOUNDED_PRECEDING
                    && call.frame().exclusion() == Exclusion.NO_OTHERS;
            return () -> byFrame(onlyGrows ? this::addNewRows : this::addEachRow);
        }
        int pages = PageCache.pagesOf(rows.size());
        SegmentTree overPages = new SegmentTree(function, accumulate(pages, RowStore::chunkOf), pages);
        memory.grow(overPages.retainedBytes());
        FrameTrees trees =
                new FrameTrees(function, overPages, cache.caching(pages, this::treeOfPage, SegmentTree::retainedBytes));
        return () -> byFrame(trees::aggregate);
    }

    private SegmentTree treeOfPage(int page) {
        int first = RowStore.address(page, 0);
        int size = Math.min(Batch.MAX_ROWS, rows.size() - first);
        Feed feed = new Feed(size);
        for (int leaf = 0; leaf < size; leaf++) {
            feed.add(first + leaf, leaf);
        }
        SegmentTree tree = new SegmentTree(function, feed.finish(), size);
        memory.shrink(feed.reserved);
        return tree;
    }

    private Supplier<WindowKernel> byPartition() {
        Runs partitions = rows.partitions();
        FlatVector totals = FlatVector.of(function.result());
        totals.announceGrowthTo(memory::growBesideOld);
        totals.reset(partitions.count());
        accumulate(partitions.count(), partitions::numberAt).finish(0, partitions.count(), totals);

        return () -> {
            FlatVector result = FlatVector.of(function.result());
            return (first, count) -> {
                result.gather(
                        totals,
                        IntStream.range(first, first + count)
                                .map(partitions::numberAt)
                                .toArray(),
                        count);
                return result;
            };
        };
    }

    private Supplier<WindowKernel> byIndexOfAll() {
        FrameIndex index = FrameIndex.over(call, rows, 0, rows.size(), memory, cancellation);
        return () -> {
            FrameIndex own = index.fork(memory);
            return byFrame((frames, count, result) -> own.aggregate(frames, count, result, cancellation));
        };
    }

    /** Indexes only the rows that the frames reach, and as many again, so that the next frames are likely to be covered too. */
    private final class NearbyIndex implements Method {
        private @Nullable FrameIndex index;

        @Override
        public void aggregate(Frames frames, int count, FlatVector result) {
            int start = Arrays.stream(frames.starts(0), 0, count).min().orElseThrow();
            int end = Arrays.stream(frames.ends(frames.pieces() - 1), 0, count)
                    .max()
                    .orElseThrow();
            if (index != null && !index.covers(start, end)) {
                memory.shrink(index.bytes());
                index = null;
            }
            if (index == null) {
                index = FrameIndex.over(
                        call, rows, start, (int) Math.min(rows.size(), 2L * end - start), memory, cancellation);
            }
            index.aggregate(frames, count, result, cancellation);
        }
    }

    /** Peers often share a frame, which is then computed once. */
    private WindowKernel byFrame(Method method) {
        Frames frames = new Frames(call.frame(), rows);
        FlatVector distinct = FlatVector.of(function.result());
        distinct.announceGrowthTo(memory::growBesideOld);
        FlatVector result = FlatVector.of(function.result());
        return (first, count) -> {
            int[] frameOfRow = new int[count];
            frames.find(first, count);
            int different = frames.dropRepeats(count, frameOfRow);
            distinct.reset(different);
            method.aggregate(frames, different, distinct);
            result.gather(distinct, frameOfRow, count);
            return result;
        };
    }

    private Accumulator accumulate(int groups, IntUnaryOperator groupOfPosition) {
        Feed feed = new Feed(groups);
        for (int position = 0; position < rows.size(); position++) {
            feed.add(position, groupOfPosition.applyAsInt(position));
        }
        return feed.finish();
    }

    /** A frame that only extends the one before it goes on from that one's state. */
    private void addNewRows(Frames frames, int count, FlatVector result) {
        int[] starts = frames.starts(0);
        int[] ends = frames.ends(0);
        FlatVector total = FlatVector.of(function.result());
        for (int frame = 0; frame < count; ) {
            Feed feed = new Feed(1);
            int start = starts[frame];
            for (int position = start; frame < count && starts[frame] == start && ends[frame] >= position; frame++) {
                for (; position < ends[frame]; position++) {
                    feed.add(position, 0);
                }
                total.reset(1);
                feed.finish().finish(0, 1, total);
                result.copy(total, 0, frame);
            }
            memory.shrink(feed.reserved);
        }
    }

    /** The last resort, which for a result as large as its frame, such as a list, costs nothing extra. */
    private void addEachRow(Frames frames, int count, FlatVector result) {
        Feed feed = new Feed(count);
        for (int frame = 0; frame < count; frame++) {
            for (int piece = 0; piece < frames.pieces(); piece++) {
                for (int position = frames.starts(piece)[frame]; position < frames.ends(piece)[frame]; position++) {
                    feed.add(position, frame);
                }
            }
        }
        feed.finish().finish(0, count, result);
        memory.shrink(feed.reserved);
    }

    /** Hands rows to a new accumulator, a batch at a time. */
    private final class Feed {
        private final Accumulator accumulator = function.accumulators().get();
        private final List<SortedRows.Reader> arguments =
                call.arguments().stream().map(rows::reader).toList();
        private final @Nullable StoredColumn filter =
                call.filter().map(rows::column).orElse(null);
        private final int[] addresses = new int[Batch.MAX_ROWS];
        private final int[] groups = new int[Batch.MAX_ROWS];
        private int count;
        private long reserved;

        Feed(int groupCount) {
            accumulator.announceGrowthTo(this::hold);
            accumulator.ensureGroups(groupCount);
        }

        void add(int position, int group) {
            int address = rows.address(position);
            if (filter == null || filter.isTrue(address)) {
                addresses[count] = address;
                groups[count++] = group;
                if (count == Batch.MAX_ROWS) {
                    finish();
                }
            }
        }

        private void hold(long bytes) {
            memory.growBesideOld(bytes);
            reserved += bytes;
        }

        Accumulator finish() {
            cancellation.check();
            accumulator.add(
                    groups,
                    arguments.stream()
                            .map(reader -> reader.at(addresses, count))
                            .toArray(FlatVector[]::new),
                    count);
            count = 0;
            hold(Math.max(0, accumulator.retainedBytes() - reserved));
            return accumulator;
        }
    }
}
