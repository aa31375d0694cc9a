package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.QueryContext;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Notices when the reader of a full queue stays away while others need memory, and has the query give up what it can. */
final class ReaderWatch implements MemoryBudget.OpenResult, AutoCloseable {
    private static final long PERIOD_MILLISECONDS = 250;
    private static final int FIRST_PATIENCE_PERIODS = 4;

    /** With less than this part of the budget free, the reader gets a quarter of the time. */
    private static final int URGENT_DIVISOR = 4;

    private final QueryContext context;
    private final Runnable askForRest;
    private final BooleanSupplier hasRested;
    private @Nullable Future<?> ticks;
    /** It doubles each time the reader comes back, so that a slow reader does not pay for its bytes again and again. */
    private long patience = FIRST_PATIENCE_PERIODS;

    private long periodsAway;
    private volatile boolean readerWaits;
    private volatile boolean settled;

    /** Not done while the query rests. */
    private CompletableFuture<Void> readerBack = CompletableFuture.completedFuture(null);

    private boolean closed;

    /** @param hasRested whether the producers have done all that they can since they were asked */
    ReaderWatch(QueryContext context, Runnable askForRest, BooleanSupplier hasRested) {
        this.hasRested = hasRested;
        this.context = context;
        this.askForRest = askForRest;
    }

    synchronized void noteFull() {
        if (ticks == null && !closed) {
            ticks = context.runtime()
                    .timer()
                    .scheduleWithFixedDelay(
                            this::tick, PERIOD_MILLISECONDS, PERIOD_MILLISECONDS, TimeUnit.MILLISECONDS);
        }
    }

    /** @param waits whether the reader got nothing, and so is not away but waiting */
    synchronized void noteRead(boolean waits) {
        readerWaits = waits;
        if (isResting()) {
            patience *= 2;
            settled = false;
            readerBack.complete(null);
        }
        periodsAway = 0;
    }

    synchronized boolean isResting() {
        return !readerBack.isDone();
    }

    /** Completes on a worker, so that the reader's thread does not do the query's work. */
    synchronized CompletableFuture<Void> afterRest() {
        return readerBack.thenRunAsync(() -> {}, context.workers());
    }

    @Override
    public boolean isUnread() {
        return !readerWaits;
    }

    @Override
    public boolean isSettled() {
        return settled;
    }

    private void tick() {
        if (context.cancellation().isCancelled()) {
            close();
        } else if (isOverdue() && context.memory().isCrowded()) {
            boolean rested = hasRested.getAsBoolean();
            // Each time, since a listing that arrives late starts new requests.
            context.memory().reclaimAll();
            if (beginRest(rested)) {
                askForRest.run();
            }
        }
    }

    private synchronized boolean isOverdue() {
        MemoryBudget memory = context.memory();
        boolean isUrgent = memory.free() < memory.limit() / URGENT_DIVISOR;
        return !readerWaits && ++periodsAway > (isUrgent ? patience / FIRST_PATIENCE_PERIODS : patience);
    }

    private synchronized boolean beginRest(boolean rested) {
        if (closed || periodsAway == 0) {
            return false;
        }
        if (isResting()) {
            settled = rested;
            return false;
        }
        readerBack = new CompletableFuture<>();
        return true;
    }

    /** For when the producers have ended, or are no longer wanted. */
    @Override
    public synchronized void close() {
        closed = true;
        settled = true;
        readerBack.complete(null);
        if (ticks != null) {
            ticks.cancel(false);
        }
    }
}
