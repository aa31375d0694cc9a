package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** What the workers of one running pipeline share: the splits, and the outcome. */
final class Pipeline {
    /** A split and its place in the sink. */
    record Assignment(Source<Batch> split, Sink.Intake intake) {}

    private final Source<Source<Batch>> splits;
    private final Sink sink;
    private final Cancellation stop;
    private final List<Worker> workers = new ArrayList<>();
    private final AtomicInteger unfinished;
    private final CompletableFuture<Void> outcome = new CompletableFuture<>();
    private boolean exhausted;

    Pipeline(Source<Source<Batch>> splits, Downstream downstream, Cancellation stop, QueryContext context, int width) {
        this.splits = splits;
        this.sink = downstream.sink();
        this.stop = stop;
        this.unfinished = new AtomicInteger(width);
        for (int index = 0; index < width; index++) {
            workers.add(new Worker(this, downstream.operators(), stop, context));
        }
    }

    CompletableFuture<Void> start() {
        workers.forEach(Worker::schedule);
        return outcome;
    }

    void wakeAll() {
        workers.forEach(Worker::wake);
    }

    synchronized Poll<Assignment> nextSplit() {
        if (!exhausted && sink.wantsMoreSplits()) {
            Poll<Source<Batch>> poll = splits.poll();
            if (poll instanceof Poll.Ready<Source<Batch>> ready) {
                return Poll.ready(assign(ready.item()));
            }
            if (poll instanceof Poll.Blocked<Source<Batch>> blocked) {
                return Poll.blocked(blocked.until());
            }
        }
        exhausted = true;
        return Poll.finished();
    }

    private Assignment assign(Source<Batch> split) {
        try {
            return new Assignment(split, sink.open());
        } catch (RuntimeException | Error failure) {
            split.close();
            throw failure;
        }
    }

    /** Called once by each worker. The last one goes on to whatever the plan does after this pipeline. */
    void workerFinished() {
        if (unfinished.decrementAndGet() == 0) {
            try {
                splits.close();
                stop.check();
                outcome.complete(null);
            } catch (RuntimeException | Error failure) {
                outcome.completeExceptionally(failure);
            }
        }
    }
}
