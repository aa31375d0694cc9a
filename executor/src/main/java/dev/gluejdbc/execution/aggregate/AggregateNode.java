package dev.gluejdbc.execution.aggregate;

import static dev.gluejdbc.execution.aggregate.GroupMerge.GROUPS_PER_SPLIT;

import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.PooledSink;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.vector.Batch;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs an aggregation's phases: accumulate, partition, and merge. */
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
        MemoryBudget memory = scheduler.context().memory().child();
        PooledSink<PartialAggregation> sink =
                new PooledSink<>(() -> new PartialAggregation(plan, input.layout(), memory));
        return input.run(scheduler, Hint.about(hints, plan.groups()), Downstream.to(sink))
                .thenCompose(done -> {
                    List<Groups> partials = sink.states().stream()
                            .map(PartialAggregation::groups)
                            .toList();
                    return partials.size() == 1
                            ? emit(partials.get(0), scheduler, downstream)
                            : new GroupMerge(
                                            plan,
                                            partials,
                                            IntStream.range(0, plan.groups().size())
                                                    .boxed()
                                                    .toList(),
                                            memory)
                                    .run(scheduler, downstream);
                })
                .whenComplete((done, failure) -> memory.close());
    }

    private static CompletableFuture<Void> emit(Groups groups, Scheduler scheduler, Downstream downstream) {
        int splits = (groups.size() + GROUPS_PER_SPLIT - 1) / GROUPS_PER_SPLIT;
        IntFunction<Iterator<Batch>> split = index -> groups.results(
                index * GROUPS_PER_SPLIT, Math.min(groups.size(), (index + 1) * GROUPS_PER_SPLIT), () -> {});
        return scheduler.runEach(splits, split, downstream);
    }
}
