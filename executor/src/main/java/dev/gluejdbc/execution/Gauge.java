package dev.gluejdbc.execution;

import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Operator;
import dev.gluejdbc.execution.pipeline.Stopwatch;
import dev.gluejdbc.runtime.Meter;
import dev.gluejdbc.spi.Scan;
import dev.gluejdbc.vector.Batch;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The figures of one node of a plan. In a recursion they add up over the rounds. */
public final class Gauge {
    private final Stopwatch stopwatch;
    private final Meter meter;
    private final LongAdder rows = new LongAdder();
    private volatile boolean isOperator;
    private volatile boolean hasRun;
    private volatile @Nullable Scan scan;

    Gauge(Stopwatch stopwatch, Meter meter) {
        this.stopwatch = stopwatch;
        this.meter = meter;
    }

    /** False if the node above does this one's work too. */
    public boolean isOperator() {
        return isOperator;
    }

    /** False if its rows were never needed, as on the probe side of a join whose build side is empty. */
    public boolean hasRun() {
        return hasRun;
    }

    /** The rows that it gave. */
    public long rows() {
        return rows.sum();
    }

    public Stopwatch stopwatch() {
        return stopwatch;
    }

    public Meter meter() {
        return meter;
    }

    public Optional<Scan> scan() {
        return Optional.ofNullable(scan);
    }

    void reads(Scan prepared) {
        scan = prepared;
    }

    Node measure(Node node) {
        isOperator = true;
        return Node.of(node.layout(), (scheduler, hints, downstream) -> {
            hasRun = true;
            // Whatever is new downstream was put there by the node above, which also carries on when this one ends.
            Stopwatch above = scheduler.stopwatch().orElse(stopwatch);
            Downstream counting = above.timing(downstream).through(() -> Operator.mapping(this::count));
            return continuedUnder(
                    above, stopwatch.call(() -> node.run(scheduler.measuredBy(stopwatch, meter), hints, counting)));
        });
    }

    private Batch count(Batch batch) {
        rows.add(batch.size());
        return batch;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Its outcome is passed on.
    private static CompletableFuture<Void> continuedUnder(Stopwatch watch, CompletableFuture<Void> work) {
        CompletableFuture<Void> outcome = new CompletableFuture<>();
        work.whenComplete((done, failure) ->
                watch.call(() -> failure == null ? outcome.complete(null) : outcome.completeExceptionally(failure)));
        return outcome;
    }
}
