package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.runtime.QueryContext;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Notices when the reader of a full queue stays away while others need memory, and has the query give up what it can. */
final class ReaderWatch implements AutoCloseable {
    private static final long PERIOD_MILLISECONDS = 250;
    private static final int FIRST_PATIENCE_PERIODS = 4;

    private final QueryContext context;
    private final Runnable askForRest;
    private @Nullable Future<?> ticks;
    /** It doubles each time the reader comes back, so that a slow reader does not pay for its bytes again and again. */
    private long patience = FIRST_PATIENCE_PERIODS;

    private long periodsAway;
    private boolean readerWaits;
    private boolean resting;
    private boolean closed;

    ReaderWatch(QueryContext context, Runnable askForRest) {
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
        patience *= resting ? 2 : 1;
        periodsAway = 0;
        resting = false;
    }

    private void tick() {
        if (context.cancellation().isCancelled()) {
            close();
        } else if (isOverdue() && context.memory().isCrowded()) {
            // Each time, since a listing that arrives late starts new requests.
            context.memory().reclaimAll();
            if (beginRest()) {
                askForRest.run();
            }
        }
    }

    private synchronized boolean isOverdue() {
        return !readerWaits && ++periodsAway > patience;
    }

    private synchronized boolean beginRest() {
        boolean begins = !resting;
        resting = true;
        return begins;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (ticks != null) {
            ticks.cancel(false);
        }
    }
}
