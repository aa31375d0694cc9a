package dev.gluejdbc.execution.aggregate;

import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.PooledSink;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.vector.Batch;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;

/** Runs an aggregation's phases: accumulate, partition, and merge. */
public final class AggregateNode implements Node {
    /** A partition of about this many groups merges within the processor's cache. */
    private static final int GROUPS_PER_SPLIT = 1 << 14;

    private static final int MAX_PARTITIONS = 256;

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
                            : mergeAndEmit(partials, memory, scheduler, downstream);
                })
                .whenComplete((done, failure) -> memory.close());
    }

    private static CompletableFuture<Void> emit(Groups groups, Scheduler scheduler, Downstream downstream) {
        int splits = (groups.size() + GROUPS_PER_SPLIT - 1) / GROUPS_PER_SPLIT;
        IntFunction<Iterator<Batch>> split = index -> groups.results(
                index * GROUPS_PER_SPLIT, Math.min(groups.size(), (index + 1) * GROUPS_PER_SPLIT), () -> {});
        return scheduler.runEach(splits, split, downstream);
    }

    private CompletableFuture<Void> mergeAndEmit(
            List<Groups> partials, MemoryBudget memory, Scheduler scheduler, Downstream downstream) {
        long total = partials.stream().mapToLong(Groups::size).sum();
        int partitions = (int) Math.min(MAX_PARTITIONS, Long.highestOneBit(1 + 2 * total / GROUPS_PER_SPLIT));
        int[][][] members = new int[partials.size()][][];
        IntFunction<Iterator<Batch>> merge = partition -> {
            Groups merged = new Groups(plan, memory);
            merged.expect(Arrays.stream(members)
                    .mapToLong(partial -> partial[partition].length)
                    .sum());
            for (int partial = 0; partial < members.length; partial++) {
                merged.merge(partials.get(partial), members[partial][partition]);
            }
            return merged.results(0, merged.size(), merged::close);
        };
        return scheduler
                .forEach(
                        partials.size(),
                        partial -> members[partial] = partials.get(partial).partition(partitions))
                .thenCompose(done -> scheduler.runEach(partitions, merge, downstream));
    }
}
