package dev.gluejdbc.execution.aggregate;

import dev.gluejdbc.execution.kept.KeptRows;
import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Operator;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.Expand;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.Vector;
import java.util.Collections;
import java.util.List;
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
        Workspace space = new Workspace(scheduler, AggregationRun.PURPOSE);
        AggregationSink sink = new AggregationSink(finest(plan, expand), input.layout(), 0, space);
        return space.during(() -> input.run(scheduler, List.of(), Downstream.to(sink))
                .thenCompose(done -> {
                    List<Groups> finest = sink.groups();
                    List<KeptRows> overflow = sink.overflow();
                    int sets = finest.stream().allMatch(groups -> groups.size() == 0)
                            ? 0
                            : expand.sets().size();
                    return downstream.inTurn(
                            IntStream.range(0, sets).boxed().toList(),
                            set -> runSet(set, finest, overflow, space, downstream));
                }));
    }

    /** Rows that overflowed are aggregated again for each set. */
    private CompletableFuture<Void> runSet(
            int set, List<Groups> finest, List<KeptRows> overflow, Workspace space, Downstream downstream) {
        List<Expand.Key> own = IntStream.range(0, expand.keys().size())
                .filter(expand.sets().get(set)::contains)
                .mapToObj(expand.keys()::get)
                .toList();
        List<Column> keys = own.stream().map(Expand.Key::source).toList();
        List<Column> found =
                new Aggregate(expand, own.stream().map(Expand.Key::masked).toList(), plan.measures()).output();
        List<Function<Batch, Vector>> columns = layout().stream()
                .map(column -> reader(column, found.indexOf(column), set))
                .toList();
        AggregationRun coarser = new AggregationRun(
                new Aggregate(expand.input(), keys, plan.measures()),
                space.scheduler(),
                downstream.through(() -> Operator.mapping(batch -> new Batch(
                        batch.size(),
                        columns.stream().map(column -> column.apply(batch)).toArray(Vector[]::new)))));
        int[] positions = Layouts.positions(keys, finest(plan, expand).groups());
        List<Partial> partials = finest.stream()
                .map(groups -> new Partial(groups, positions, null))
                .toList();
        return overflow.isEmpty()
                ? coarser.merge(partials, space)
                : coarser.run(KeptRows.concatenate(overflow), List.of(), partials, 1);
    }

    private Function<Batch, Vector> reader(Column column, int position, long set) {
        Vector constant = DictionaryVector.constant(column.type(), column.equals(expand.setNumber()) ? set : null);
        return batch -> position < 0 ? constant : batch.column(position);
    }
}
