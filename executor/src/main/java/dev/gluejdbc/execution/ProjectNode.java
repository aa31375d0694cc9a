package dev.gluejdbc.execution;

import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.evaluation.Pace;
import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Operator;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.pipeline.Slices;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.ColumnList;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.RowWidth;
import dev.gluejdbc.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Computes columns. One that is only passed on or renamed is not copied. */
final class ProjectNode implements Node {
    /** Enough for whole batches of 200 computed columns. */
    private static final long MAX_SLOT_BYTES = 4 << 20;

    private final Node input;
    private final List<Column> layout;
    private final List<Expression> expressions;

    ProjectNode(Node input, List<Project.Assignment> assignments) {
        this.input = input;
        this.layout = ColumnList.of(
                assignments.stream().map(Project.Assignment::column).toList());
        this.expressions =
                assignments.stream().map(Project.Assignment::expression).toList();
    }

    @Override
    public List<Column> layout() {
        return layout;
    }

    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        List<Type> computed = expressions.stream()
                .filter(expression -> !(expression instanceof Column))
                .map(Expression::type)
                .toList();
        int maxRows = RowWidth.ofSlots(computed).rowsIn(MAX_SLOT_BYTES);
        return input.run(
                scheduler, Hint.renamed(hints, layout, expressions), downstream.through(() -> new Projection(maxRows)));
    }

    private final class Projection implements Operator {
        private final Slices slices = new Slices(Layouts.types(input.layout()));
        private final List<Evaluator> evaluators;
        private final Pace pace;

        Projection(int maxRows) {
            ColumnList read = ColumnList.of(input.layout());
            evaluators = expressions.stream()
                    .map(expression -> Evaluator.of(expression, read))
                    .toList();
            pace = new Pace(evaluators, maxRows);
        }

        @Override
        public void accept(Batch batch) {
            slices.start(batch);
        }

        @Override
        public @Nullable Batch next() {
            Batch slice = slices.take(pace.rows());
            if (slice == null) {
                return null;
            }
            Vector[] vectors = new Vector[evaluators.size()];
            Arrays.setAll(vectors, index -> evaluators.get(index).evaluate(slice));
            pace.computed(slice.size());
            return new Batch(slice.size(), vectors);
        }
    }
}
