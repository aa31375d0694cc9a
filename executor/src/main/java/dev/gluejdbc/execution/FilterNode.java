package dev.gluejdbc.execution;

import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Operator;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.Gatherer;
import dev.gluejdbc.vector.Vector;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Gathers the rows for which a predicate is true. */
record FilterNode(Node input, Expression predicate, List<Column> layout) implements Node {
    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        return input.run(scheduler, hints, downstream.through(this::newOperator));
    }

    private Operator newOperator() {
        Evaluator evaluator = Evaluator.of(predicate, input.layout());
        int[] positions = Layouts.positions(layout, input.layout());
        Gatherer[] gatherers = Gatherer.of(Layouts.types(layout));
        int[] selected = new int[Batch.MAX_ROWS];
        return Operator.mapping(batch -> {
            int count = evaluator.select(batch, null, batch.size(), selected);
            Vector[] vectors = new Vector[positions.length];
            for (int index = 0; index < positions.length; index++) {
                Vector column = batch.column(positions[index]);
                vectors[index] = count == batch.size() ? column : gatherers[index].gather(column, selected, count);
            }
            return new Batch(count, vectors);
        });
    }
}
