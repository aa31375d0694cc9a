package dev.gluejdbc.execution.aggregate;

import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.execution.pipeline.PooledSink;
import dev.gluejdbc.execution.rows.ColumnPicker;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.kernel.Apart;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.runtime.Optimization;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One worker's share of an aggregation. */
final class PartialAggregation implements PooledSink.State {
    private final Groups groups;
    private final Consumer<Groups> afterEachBatch;
    private final @Nullable GroupFinder finder;
    private final List<ColumnPicker> arguments;
    private final List<Optional<Evaluator>> filters;
    private final int[] rowGroups = new int[Batch.MAX_ROWS];
    private final int[] selected = new int[Batch.MAX_ROWS];
    private final int[] selectedGroups = new int[Batch.MAX_ROWS];

    PartialAggregation(Aggregate plan, List<Column> layout, Workspace space, Consumer<Groups> afterEachBatch) {
        this.afterEachBatch = afterEachBatch;
        groups = new Groups(plan, space.reservation());
        boolean usesCodes = Optimization.GROUP_CODES.isOn(space.scheduler().context());
        finder = plan.groups().isEmpty()
                ? null
                : new GroupFinder(groups, plan.groups(), layout, usesCodes, space.reservation());
        arguments = plan.measures().stream()
                .map(measure -> new ColumnPicker(measure.arguments(), layout))
                .toList();
        filters = plan.measures().stream()
                .map(measure -> measure.filter().map(filter -> Evaluator.of(filter, layout)))
                .toList();
    }

    /** To be called when no more rows come. */
    Groups finish() {
        if (finder != null) {
            finder.forget();
        }
        return groups;
    }

    @Override
    public void add(Batch batch, int split) {
        if (finder != null) {
            Apart.run(() -> finder.find(batch, rowGroups));
        }
        for (int measure = 0; measure < arguments.size(); measure++) {
            Optional<Evaluator> filter = filters.get(measure);
            if (filter.isEmpty()) {
                accumulate(measure, rowGroups, arguments.get(measure).pick(batch), batch.size());
            } else {
                int count = filter.get().select(batch, null, batch.size(), selected);
                for (int index = 0; index < count; index++) {
                    selectedGroups[index] = rowGroups[selected[index]];
                }
                accumulate(measure, selectedGroups, arguments.get(measure).pick(batch, selected, count), count);
            }
        }
        groups.account();
        afterEachBatch.accept(groups);
    }

    private void accumulate(int measure, int[] ofRows, FlatVector[] values, int count) {
        Apart.run(() -> groups.accumulator(measure).add(ofRows, values, count));
    }
}
