package dev.gluejdbc.execution;

import dev.gluejdbc.execution.kept.Footprint;
import dev.gluejdbc.execution.kept.KeptRows;
import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Scheduler;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A subquery that several places read. It is computed when the first of them asks, and kept while its scope runs. */
final class SharedRows {
    private final Node definition;

    /** Completed by the first reader. */
    private final CompletableFuture<Void> demand = new CompletableFuture<>();

    private final CompletableFuture<KeptRows> rows = new CompletableFuture<>();

    SharedRows(Node definition) {
        this.definition = definition;
    }

    /** The body, with these rows available to the readers in it. */
    Node within(Node body) {
        return Node.of(body.layout(), (scheduler, hints, downstream) -> {
            // Not on the reader's scheduler: a LIMIT above one reader must not stop the rows that another needs.
            Scheduler own = scheduler.child();
            Workspace space = new Workspace(own, "a shared subquery");
            computeOnDemand(space);
            return space.during(
                    () -> body.run(scheduler, hints, downstream).whenComplete((done, failure) -> own.stop()));
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The readers are told of the failure.
    private void computeOnDemand(Workspace space) {
        demand.thenCompose(asked -> space.keep(definition, List.of(), definition.layout(), Footprint.ROWS_ALONE))
                .whenComplete((kept, failure) -> {
                    if (failure == null) {
                        rows.complete(kept);
                    } else {
                        rows.completeExceptionally(failure);
                    }
                });
    }

    /** Yields the rows under the definition's columns. */
    Node reader() {
        return Node.of(definition.layout(), (scheduler, hints, downstream) -> {
            demand.complete(null);
            return rows.thenCompose(kept -> kept.run(scheduler, hints, downstream));
        });
    }
}
