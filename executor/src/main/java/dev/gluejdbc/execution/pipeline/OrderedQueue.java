package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.execution.rows.Chunk;
import dev.gluejdbc.execution.rows.ColumnPicker;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Carries the rows of many workers to one reader in the order of their splits, within an OFFSET and a LIMIT.
 *
 * <p>Workers that are ahead park when the queue is full. The one with the earliest split may always add a batch when
 * the reader has none, so the reader never waits for a worker that waits for the reader.
 */
public final class OrderedQueue implements Sink, Source<Batch> {
    /** Many results are read only for their first page, so the queue grows by as much as has been read. */
    private static final long FIRST_BYTES = 256 << 10;

    private static final long MAX_BYTES = 8 << 20;
    private static final int SHARE_DIVISOR = 8;
    /** What a chunk costs besides its values, so that rows without columns fill the queue too. */
    private static final long OVERHEAD_BYTES = 1 << 10;

    private final List<Column> columns;
    private final List<Column> layout;
    private final List<Type> types;
    private final MemoryBudget memory;
    private final Reservation reservation;
    private final ReaderWatch watch;
    private final long offset;
    private final long end;
    private final boolean readerTakesAll;

    private final Deque<Lane> lanes = new ArrayDeque<>();
    private final Deque<ColumnPicker> idlePickers = new ArrayDeque<>();
    private CompletableFuture<Void> changed = new CompletableFuture<>();
    private long capacity;
    private long rowsAdded;
    private long rowsRead;
    private boolean complete;
    private @Nullable QueryException failure;

    /** Keeps {@code columns} of batches laid out as {@code layout}. */
    public OrderedQueue(
            List<Column> columns,
            List<Column> layout,
            long offset,
            long count,
            boolean readerTakesAll,
            QueryContext context) {
        this.readerTakesAll = readerTakesAll;
        this.columns = columns;
        this.layout = layout;
        this.types = Layouts.types(columns);
        // A budget of its own, since workers may still add a batch after the reader has closed the queue.
        this.memory = context.memory().child();
        this.reservation = this.memory.reservation("a result");
        this.watch = new ReaderWatch(context, () -> update(() -> lanes.forEach(lane -> lane.restWanted = true)));
        growTo(FIRST_BYTES);
        this.offset = offset;
        this.end = count > Long.MAX_VALUE - offset ? Long.MAX_VALUE : offset + count;
    }

    @Override
    public synchronized Intake open() {
        Lane lane =
                new Lane(Objects.requireNonNullElseGet(idlePickers.poll(), () -> new ColumnPicker(columns, layout)));
        lanes.add(lane);
        return lane;
    }

    @Override
    public synchronized boolean wantsMoreSplits() {
        return rowsAdded < end;
    }

    @Override
    public boolean takesAll() {
        return readerTakesAll && end == Long.MAX_VALUE;
    }

    /** Ends the queue when its producers end, in whichever way. */
    @SuppressWarnings("FutureReturnValueIgnored") // The reader is told of the failure.
    public void endWith(CompletableFuture<Void> producers) {
        producers.whenComplete((done, cause) -> update(() -> {
            complete = true;
            failure = cause == null ? null : QueryException.from(cause);
        }));
    }

    @Override
    public Poll<Batch> poll() {
        Poll<Batch> answer;
        CompletableFuture<Void> toSignal;
        synchronized (this) {
            answer = take();
            boolean waits = answer instanceof Poll.Blocked<Batch> blocked
                    && !blocked.until().isDone();
            watch.noteRead(waits);
            if (waits) {
                return answer;
            }
            toSignal = renewSignal();
        }
        toSignal.complete(null);
        return answer;
    }

    private Poll<Batch> take() {
        if (rowsRead >= end) {
            return Poll.finished();
        }
        if (failure != null) {
            throw failure;
        }
        Lane head = lanes.peek();
        Chunk chunk = head == null ? null : head.chunks.poll();
        if (chunk != null) {
            reservation.shrink(weight(chunk));
            growTo(capacity + weight(chunk));
            return withinLimits(chunk);
        }
        if (head != null && head.finished) {
            lanes.remove();
            return Poll.again();
        }
        return complete ? Poll.finished() : Poll.blocked(changed);
    }

    private void growTo(long bytes) {
        capacity = Math.min(Math.min(bytes, MAX_BYTES), memory.share() / SHARE_DIVISOR);
    }

    private Poll<Batch> withinLimits(Chunk chunk) {
        int from = (int) Math.max(0, Math.min(chunk.size(), offset - rowsRead));
        int to = (int) Math.min(chunk.size(), end - rowsRead);
        rowsRead += chunk.size();
        if (from >= to) {
            return Poll.again();
        }
        return Poll.ready(chunk.slice(types, from, to).asBatch());
    }

    @Override
    public synchronized void close() {
        watch.close();
        lanes.clear();
        memory.close();
    }

    /** Changes the state under the lock, and wakes those who wait for a change outside it. */
    private void update(Runnable change) {
        CompletableFuture<Void> toSignal;
        synchronized (this) {
            change.run();
            toSignal = renewSignal();
        }
        toSignal.complete(null);
    }

    private CompletableFuture<Void> renewSignal() {
        CompletableFuture<Void> old = changed;
        changed = new CompletableFuture<>();
        return old;
    }

    private static long weight(Chunk chunk) {
        return chunk.retainedBytes() + OVERHEAD_BYTES;
    }

    /** The rows of one split. */
    private final class Lane implements Intake {
        private final ColumnPicker picker;
        private final Deque<Chunk> chunks = new ArrayDeque<>();
        private long rows;
        private boolean restWanted;
        private boolean finished;

        Lane(ColumnPicker picker) {
            this.picker = picker;
        }

        @Override
        public void add(Batch batch) {
            Chunk chunk = new Chunk(types);
            chunk.append(picker.pick(batch), 0, batch.size());
            reservation.grow(weight(chunk));
            rows += chunk.size();
            update(() -> {
                chunks.add(chunk);
                rowsAdded += chunk.size();
            });
        }

        @Override
        public @Nullable CompletableFuture<?> backPressure() {
            synchronized (OrderedQueue.this) {
                boolean readerIsStarved = lanes.peek() == this && chunks.isEmpty();
                if (reservation.bytes() < capacity || readerIsStarved) {
                    restWanted = false;
                    return null;
                }
                watch.noteFull();
                return changed;
            }
        }

        @Override
        public boolean asksForRest() {
            synchronized (OrderedQueue.this) {
                boolean wanted = restWanted;
                restWanted = false;
                return wanted;
            }
        }

        @Override
        public boolean wantsMore() {
            return rows < end;
        }

        @Override
        public void finish() {
            update(() -> {
                finished = true;
                idlePickers.add(picker);
                if (chunks.isEmpty()) {
                    lanes.removeLastOccurrence(this);
                }
            });
        }
    }
}
