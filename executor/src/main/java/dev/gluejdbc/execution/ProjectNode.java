package dev.gluejdbc.execution;

import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Operator;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.pipeline.Slicer;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.ColumnList;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Computes columns. One that is only passed on or renamed is not copied. */
final class ProjectNode implements Node {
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
        return input.run(
                scheduler,
                Hint.renamed(hints, layout, expressions),
                Slicer.beforeComputing(computed, Layouts.types(input.layout()), downstream.through(this::newOperator)));
    }

    private Operator newOperator() {
        ColumnList read = ColumnList.of(input.layout());
        List<Evaluator> evaluators = expressions.stream()
                .map(expression -> Evaluator.of(expression, read))
                .toList();
        return Operator.mapping(batch -> {
            Vector[] vectors = new Vector[evaluators.size()];
            Arrays.setAll(vectors, index -> evaluators.get(index).evaluate(batch));
            return new Batch(batch.size(), vectors);
        });
    }
}
