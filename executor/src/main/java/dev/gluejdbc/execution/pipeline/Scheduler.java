package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.Meter;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Settings;
import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.spill.SpillFile;
import dev.gluejdbc.vector.Batch;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs pipelines on the shared workers, and can stop all that it has started. */
public final class Scheduler {
    private final QueryContext context;
    private final int threads;
    private final Cancellation stop;
    private final Set<Pipeline> running;
    private final Optional<Stopwatch> stopwatch;

    /** Those of the whole query that are open. */
    private final Set<SpillFile> files;

    public Scheduler(QueryContext context) {
        this(context, context.cancellation(), Optional.empty(), ConcurrentHashMap.newKeySet());
    }

    private Scheduler(QueryContext context, Cancellation parent, Optional<Stopwatch> stopwatch, Set<SpillFile> files) {
        this(context, parent.child(), ConcurrentHashMap.newKeySet(), stopwatch, files);
        stop.onCancel(reason -> running.forEach(Pipeline::wakeAll));
    }

    private Scheduler(
            QueryContext context,
            Cancellation stop,
            Set<Pipeline> running,
            Optional<Stopwatch> stopwatch,
            Set<SpillFile> files) {
        this.files = files;
        this.context = context;
        this.threads = context.setting(Settings.THREADS);
        this.stop = stop;
        this.running = running;
        this.stopwatch = stopwatch;
    }

    /** A scheduler for part of the plan, which can be stopped while the rest goes on. */
    public Scheduler child() {
        return new Scheduler(context, stop, stopwatch, files);
    }

    /** The same scheduler, for a node whose sources the watch is to time and whose costs the meter is to count. */
    public Scheduler measuredBy(Stopwatch watch, Meter meter) {
        return new Scheduler(context.with(meter), stop, running, Optional.of(watch), files);
    }

    /** The watch of the node that this was given to, under EXPLAIN ANALYZE. */
    public Optional<Stopwatch> stopwatch() {
        return stopwatch;
    }

    public QueryContext context() {
        return context;
    }

    public int threads() {
        return threads;
    }

    /** For long steps to check, since a worker is stopped only between batches. */
    public Cancellation cancellation() {
        return stop;
    }

    /** Ends the work, whose rows nobody wants any more. */
    public void stop() {
        stop.cancel(new QueryException(SqlState.CANCELLED, "The result was closed."));
    }

    /** A temporary file, which is closed with the query at the latest. */
    public SpillFile openFile() {
        SpillFile file = new SpillFile(context);
        files.add(file);
        if (stop.isCancelled()) {
            close(file);
            stop.check();
        }
        return file;
    }

    public void close(SpillFile file) {
        file.close();
        files.remove(file);
    }

    /** For a query that has been stopped. It does not wait for the workers, which may be gone with the last connection. */
    public void closeFiles() {
        files.forEach(this::close);
    }

    /** Pushes all splits downstream, and closes them. The future completes when no worker touches either any more. */
    public CompletableFuture<Void> run(Source<Source<Batch>> splits, Downstream downstream) {
        return run(splits, downstream, threads);
    }

    public CompletableFuture<Void> runOne(Source<Batch> split, Downstream downstream) {
        return run(Source.of(List.of(split).iterator()), downstream, 1);
    }

    /** Runs {@code count} splits, each made by the worker that takes it. */
    public CompletableFuture<Void> runEach(int count, IntFunction<Iterator<Batch>> split, Downstream downstream) {
        Iterator<Source<Batch>> splits = IntStream.range(0, count)
                .mapToObj(index -> lazily(() -> split.apply(index)))
                .iterator();
        return run(Source.of(splits), downstream, Math.max(1, Math.min(count, threads)));
    }

    /** Runs {@code count} independent steps that yield no rows. */
    public CompletableFuture<Void> forEach(int count, IntConsumer step) {
        IntFunction<Iterator<Batch>> rowless = index -> {
            step.accept(index);
            return Collections.emptyIterator();
        };
        return runEach(count, rowless, Downstream.to(() -> batch -> {}));
    }

    private CompletableFuture<Void> run(Source<Source<Batch>> splits, Downstream downstream, int workers) {
        Source<Source<Batch>> timed =
                stopwatch.map(watch -> watch.timing(splits)).orElse(splits);
        Pipeline pipeline = new Pipeline(timed, downstream, stop, context, workers);
        running.add(pipeline);
        return pipeline.start().whenComplete((done, failure) -> running.remove(pipeline));
    }

    private static Source<Batch> lazily(Supplier<Iterator<Batch>> batches) {
        return new Source<>() {
            private @Nullable Source<Batch> started;

            @Override
            public Poll<Batch> poll() {
                if (started == null) {
                    started = Source.of(batches.get());
                }
                return started.poll();
            }

            /** Its rows come from an operator's state, which is freed after the last such split. */
            @Override
            public boolean rest() {
                return false;
            }
        };
    }
}
