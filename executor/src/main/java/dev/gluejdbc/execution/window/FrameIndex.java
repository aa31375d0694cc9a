package dev.gluejdbc.execution.window;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.kernel.FrameAggregator;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;

/** A {@link FrameAggregator} over a stretch of positions. For one thread. */
final class FrameIndex {
    /** Sorting and ranking take about this much while an index is built. */
    private static final int SCRATCH_BYTES_PER_ROW = 32;

    private final FrameAggregator aggregator;
    private final int from;
    private final int to;
    private final long bytes;

    private FrameIndex(FrameAggregator aggregator, int from, int to, long bytes) {
        this.aggregator = aggregator;
        this.from = from;
        this.to = to;
        this.bytes = bytes;
    }

    /** The reservation grows by its {@link #bytes}. */
    static FrameIndex over(
            Window.Call call, SortedRows rows, int from, int to, Reservation memory, Cancellation cancellation) {
        int size = to - from;
        long scratchBytes = (long) size * SCRATCH_BYTES_PER_ROW;
        memory.grow(scratchBytes);
        LongAdder bytes = new LongAdder();
        LongConsumer reserve = more -> {
            memory.grow(more);
            bytes.add(more);
        };
        FlatVector[] arguments = call.arguments().stream()
                .map(column -> copy(column, rows, from, size, reserve, cancellation))
                .toArray(FlatVector[]::new);
        boolean[] included = call.filter()
                .map(rows::column)
                .map(filter -> {
                    boolean[] passes = new boolean[size];
                    for (int row = 0; row < size; row++) {
                        passes[row] = filter.isTrue(rows.address(from + row));
                    }
                    return passes;
                })
                .orElse(null);
        FrameAggregator aggregator =
                call.aggregate().orElseThrow().frames().orElseThrow().over(arguments, size, included);
        memory.shrink(scratchBytes);
        reserve.accept(aggregator.retainedBytes());
        return new FrameIndex(aggregator, from, to, bytes.sum());
    }

    private static FlatVector copy(
            Column column, SortedRows rows, int from, int size, LongConsumer reserve, Cancellation cancellation) {
        SortedRows.Reader reader = rows.reader(column);
        FlatVector all = FlatVector.of(column.type());
        all.announceGrowthTo(reserve);
        all.reset(size);
        for (int first = 0; first < size; first += Batch.MAX_ROWS) {
            cancellation.check();
            int count = Math.min(Batch.MAX_ROWS, size - first);
            all.copyRange(reader.read(from + first, count), 0, first, count);
        }
        return all;
    }

    /** One for another thread. The reservation grows by its {@link #bytes}. */
    FrameIndex fork(Reservation memory) {
        FrameAggregator own = aggregator.fork();
        memory.grow(own.retainedBytes());
        return new FrameIndex(own, from, to, own.retainedBytes());
    }

    long bytes() {
        return bytes;
    }

    boolean covers(int start, int end) {
        return from <= start && end <= to;
    }

    void aggregate(Frames frames, int count, FlatVector result, Cancellation cancellation) {
        for (int frame = 0; frame < count; frame++) {
            cancellation.check();
            int[] bounds = frames.bounds(frame);
            for (int bound = 0; bound < bounds.length; bound++) {
                bounds[bound] -= from;
            }
            aggregator.aggregate(bounds, frames.pieces(), result, frame);
        }
    }
}
