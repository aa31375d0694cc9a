package dev.gluejdbc.execution.aggregate;

import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.Aggregate;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** GROUP BY and DISTINCT. */
public final class AggregateNode implements Node {
    private final Aggregate plan;
    private final Node input;

    public AggregateNode(Aggregate plan, Node input) {
        if (plan.measures().stream().anyMatch(Aggregate.Measure::distinct)) {
            throw new IllegalArgumentException("The optimizer left a DISTINCT aggregate");
        }
        this.plan = plan;
        this.input = input;
    }

    @Override
    public List<Column> layout() {
        return plan.output();
    }

    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        return new AggregationRun(plan, scheduler, downstream)
                .run(input, Hint.about(hints, plan.groups()), List.of(), 0);
    }
}
