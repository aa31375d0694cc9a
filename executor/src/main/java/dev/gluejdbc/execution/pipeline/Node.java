package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.expression.Column;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A physical operator and all below it. Running it is continuation-passing: a node that streams adds its operator to
 * the way downstream and runs its input, while one that must see all rows first runs its input into a sink of its own
 * and then starts a new pipeline. Pipelines are thus never listed; they follow one another as futures complete.
 */
public interface Node {
    /** The columns of the batches that it sends downstream. */
    List<Column> layout();

    /**
     * Sends all its rows downstream. Called once, on a worker.
     *
     * @param hints each says that rows whose column is NULL or outside a set will be dropped further on
     */
    CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream);

    @FunctionalInterface
    interface Body {
        CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream);
    }

    static Node of(List<Column> layout, Body body) {
        return new Node() {
            @Override
            public List<Column> layout() {
                return layout;
            }

            @Override
            public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
                return body.run(scheduler, hints, downstream);
            }
        };
    }
}
