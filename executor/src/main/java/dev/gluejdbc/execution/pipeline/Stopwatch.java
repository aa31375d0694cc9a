package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.vector.Batch;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the time that workers spend on one node: in its sources, operators and sinks, and between its pipelines.
 * Timed work may call other timed work, as when the end of a build starts the probe. Only the innermost counts.
 */
public final class Stopwatch {
    /** For each thread, all that the watches of this query have counted on it. */
    private final Map<Thread, AtomicLong> counted;

    private final LongAdder working = new LongAdder();
    private final LongAdder waiting = new LongAdder();

    public Stopwatch() {
        this(new ConcurrentHashMap<>());
    }

    private Stopwatch(Map<Thread, AtomicLong> counted) {
        this.counted = counted;
    }

    /** A watch for another node of the same query. */
    public Stopwatch sibling() {
        return new Stopwatch(counted);
    }

    public Duration working() {
        return Duration.ofNanos(working.sum());
    }

    /** How long workers were parked because the node's sources had nothing yet. */
    public Duration waiting() {
        return Duration.ofNanos(waiting.sum());
    }

    public <T> T call(Supplier<T> work) {
        AtomicLong onThread = counted.computeIfAbsent(Thread.currentThread(), thread -> new AtomicLong());
        long start = System.nanoTime() - onThread.get();
        try {
            return work.get();
        } finally {
            long own = System.nanoTime() - onThread.get() - start;
            onThread.addAndGet(own);
            working.add(own);
        }
    }

    public void run(Runnable work) {
        call(() -> {
            work.run();
            return work;
        });
    }

    /** The same way, on which this watch counts the steps that none counts yet. */
    public Downstream timing(Downstream downstream) {
        Downstream timed = Downstream.to(
                downstream.sink() instanceof TimedSink ? downstream.sink() : new TimedSink(downstream.sink(), this));
        List<Supplier<Operator>> factories = downstream.operators();
        for (int index = factories.size() - 1; index >= 0; index--) {
            Supplier<Operator> factory = factories.get(index);
            timed = timed.through(factory instanceof TimedOperators ? factory : new TimedOperators(factory, this));
        }
        return timed;
    }

    Source<Source<Batch>> timing(Source<Source<Batch>> splits) {
        return timed(new Source<>() {
            @Override
            public Poll<Source<Batch>> poll() {
                Poll<Source<Batch>> poll = splits.poll();
                return poll instanceof Poll.Ready<Source<Batch>> ready ? Poll.ready(timed(ready.item())) : poll;
            }

            @Override
            public void close() {
                splits.close();
            }
        });
    }

    private <T> Source<T> timed(Source<T> source) {
        return new Source<>() {
            @Override
            public Poll<T> poll() {
                Poll<T> poll = call(source::poll);
                long start = System.nanoTime();
                return poll instanceof Poll.Blocked<T> blocked
                        ? Poll.blocked(
                                blocked.until().whenComplete((done, failure) -> waiting.add(System.nanoTime() - start)))
                        : poll;
            }

            @Override
            public void close() {
                source.close();
            }
        };
    }

    private record TimedOperators(Supplier<Operator> factory, Stopwatch watch) implements Supplier<Operator> {
        @Override
        public Operator get() {
            Operator operator = watch.call(factory);
            return new Operator() {
                private @Nullable Batch output;

                @Override
                public void accept(Batch batch) {
                    watch.run(() -> operator.accept(batch));
                }

                @Override
                public @Nullable Batch next() {
                    watch.run(() -> output = operator.next());
                    return output;
                }
            };
        }
    }

    private record TimedSink(Sink sink, Stopwatch watch) implements Sink {
        @Override
        public Intake open() {
            return new TimedIntake(watch.call(sink::open), watch);
        }

        @Override
        public boolean wantsMoreSplits() {
            return sink.wantsMoreSplits();
        }

        @Override
        public boolean takesAll() {
            return sink.takesAll();
        }
    }

    private record TimedIntake(Sink.Intake intake, Stopwatch watch) implements Sink.Intake {
        @Override
        public void add(Batch batch) {
            watch.run(() -> intake.add(batch));
        }

        @Override
        public @Nullable CompletableFuture<?> backPressure() {
            return intake.backPressure();
        }

        @Override
        public boolean wantsMore() {
            return intake.wantsMore();
        }

        @Override
        public void finish() {
            watch.run(intake::finish);
        }
    }
}
