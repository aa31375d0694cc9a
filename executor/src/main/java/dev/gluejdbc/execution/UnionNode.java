package dev.gluejdbc.execution;

import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.expression.Column;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs branches of one layout in turn, each on all workers. */
record UnionNode(List<Node> branches, List<Column> layout) implements Node {
    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        return downstream.inTurn(branches, branch -> branch.run(scheduler, hints, downstream));
    }
}
