package dev.gluejdbc.execution.sort;

import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.PooledSink;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.plan.TopN;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.spi.Source;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Yields the first rows of an order while holding few more than those. */
public final class TopNNode implements Node {
    private final TopN plan;
    private final Node input;
    private final List<Column> layout;

    public TopNNode(TopN plan, Node input, List<Column> wanted) {
        this.plan = plan;
        this.input = input;
        this.layout = wanted;
    }

    @Override
    public List<Column> layout() {
        return layout;
    }

    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        if (plan.count() == 0) {
            return CompletableFuture.completedFuture(null);
        }
        List<Column> stored =
                Layouts.union(layout, plan.keys().stream().map(SortKey::column).toList());
        int wanted = Math.toIntExact(plan.offset() + plan.count());
        MemoryBudget memory = scheduler.context().memory().child();
        PooledSink<TopRows> sink =
                new PooledSink<>(() -> new TopRows(stored, plan.keys(), wanted, input.layout(), memory, scheduler));
        return input.run(scheduler, List.of(), Downstream.to(sink))
                .thenCompose(done -> {
                    List<TopRows> workers = sink.states();
                    return scheduler.runOne(
                            Source.of(workers.get(0).best(workers, (int) plan.offset(), layout.size())), downstream);
                })
                .whenComplete((done, failure) -> memory.close());
    }
}
