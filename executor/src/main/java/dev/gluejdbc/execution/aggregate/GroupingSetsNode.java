package dev.gluejdbc.execution.aggregate;

import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Operator;
import dev.gluejdbc.execution.pipeline.PooledSink;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.Expand;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.Vector;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * An aggregation over an {@link Expand} that repeats no rows. They are aggregated once, by all keys, and each set's groups
 * are then merged from those.
 *
 * @param input the input of the Expand
 */
public record GroupingSetsNode(Aggregate plan, Expand expand, Node input) implements Node {
    /** Whether the aggregation groups by just what the Expand adds, and its groups can be merged in any order. */
    public static boolean suits(Aggregate plan, Expand expand) {
        return plan.groups().equals(expand.added())
                && plan.measures().stream()
                        .noneMatch(measure -> measure.function().dependsOnOrder()
                                || !Collections.disjoint(measure.arguments(), expand.added()));
    }

    /** The aggregation of the rows themselves. */
    public static Aggregate finest(Aggregate plan, Expand expand) {
        return new Aggregate(
                expand.input(),
                expand.keys().stream().map(Expand.Key::source).distinct().toList(),
                plan.measures());
    }

    @Override
    public List<Column> layout() {
        return plan.output();
    }

    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        MemoryBudget memory = scheduler.context().memory().child();
        Aggregate finest = finest(plan, expand);
        PooledSink<PartialAggregation> sink =
                new PooledSink<>(() -> new PartialAggregation(finest, input.layout(), memory));
        return input.run(scheduler, List.of(), Downstream.to(sink))
                .thenCompose(done -> {
                    List<Groups> partials = sink.states().stream()
                            .map(PartialAggregation::groups)
                            .toList();
                    int sets = partials.stream().allMatch(partial -> partial.size() == 0)
                            ? 0
                            : expand.sets().size();
                    CompletableFuture<Void> earlier = CompletableFuture.completedFuture(null);
                    for (int index = 0; index < sets; index++) {
                        int set = index;
                        earlier =
                                earlier.thenCompose(merged -> downstream.sink().wantsMoreSplits()
                                        ? merge(set, partials, memory, scheduler, downstream)
                                        : CompletableFuture.completedFuture(null));
                    }
                    return earlier;
                })
                .whenComplete((done, failure) -> memory.close());
    }

    private CompletableFuture<Void> merge(
            int set, List<Groups> partials, MemoryBudget memory, Scheduler scheduler, Downstream downstream) {
        Set<Integer> members = expand.sets().get(set);
        List<Expand.Key> own = IntStream.range(0, expand.keys().size())
                .filter(members::contains)
                .mapToObj(expand.keys()::get)
                .toList();
        Aggregate coarser =
                new Aggregate(expand, own.stream().map(Expand.Key::masked).toList(), plan.measures());
        List<Column> finestKeys = finest(plan, expand).groups();
        List<Integer> positions =
                own.stream().map(key -> finestKeys.indexOf(key.source())).toList();
        List<Column> found = coarser.output();
        List<Function<Batch, Vector>> columns = layout().stream()
                .map(column -> reader(column, found.indexOf(column), set))
                .toList();
        return new GroupMerge(coarser, partials, positions, memory)
                .run(
                        scheduler,
                        downstream.through(() -> Operator.mapping(batch -> new Batch(
                                batch.size(),
                                columns.stream()
                                        .map(column -> column.apply(batch))
                                        .toArray(Vector[]::new)))));
    }

    private Function<Batch, Vector> reader(Column column, int position, long set) {
        Vector constant = DictionaryVector.constant(column.type(), column.equals(expand.setNumber()) ? set : null);
        return batch -> position < 0 ? constant : batch.column(position);
    }
}
