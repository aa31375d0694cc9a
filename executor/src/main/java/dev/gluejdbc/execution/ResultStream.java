package dev.gluejdbc.execution;

import dev.gluejdbc.execution.pipeline.OrderedQueue;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.vector.Batch;
import org.jspecify.annotations.Nullable;

/** The rows of a running query, for one reader. The query runs only a little ahead of the reader. */
public final class ResultStream implements AutoCloseable {
    private final OrderedQueue queue;
    private final Scheduler scheduler;
    private boolean finished;

    ResultStream(OrderedQueue queue, Scheduler scheduler) {
        this.queue = queue;
        this.scheduler = scheduler;
    }

    /** Waits for the next batch, whose vectors are flat and the caller's to keep; null after the last. */
    public @Nullable Batch next() {
        while (!finished) {
            Poll<Batch> poll = queue.poll();
            // After the poll, since a queue that another thread has just closed looks like one that has ended.
            scheduler.cancellation().check();
            if (poll instanceof Poll.Ready<Batch> ready) {
                return ready.item();
            }
            if (poll instanceof Poll.Blocked<Batch> blocked) {
                scheduler.cancellation().await(blocked.until());
            } else {
                finished = true;
                close();
            }
        }
        return null;
    }

    /** Stops the query, from any thread. The statement's own cancellation is left alone. */
    @Override
    public void close() {
        scheduler.stop();
        scheduler.closeFiles();
        queue.close();
        scheduler.context().memory().close();
    }
}
