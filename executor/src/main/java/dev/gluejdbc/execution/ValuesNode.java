package dev.gluejdbc.execution;

import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.Values;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Computes rows that are written out in the query. */
record ValuesNode(Values plan) implements Node {
    @Override
    public List<Column> layout() {
        return plan.output();
    }

    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        int batches = (plan.rows().size() + Batch.MAX_ROWS - 1) / Batch.MAX_ROWS;
        return scheduler.runEach(
                batches, index -> List.of(batch(index * Batch.MAX_ROWS)).iterator(), downstream);
    }

    private Batch batch(int first) {
        int count = Math.min(Batch.MAX_ROWS, plan.rows().size() - first);
        FlatVector[] vectors = new FlatVector[plan.output().size()];
        for (int column = 0; column < vectors.length; column++) {
            vectors[column] = FlatVector.of(plan.output().get(column).type());
            vectors[column].reset(count);
            for (int row = 0; row < count; row++) {
                vectors[column].set(
                        row,
                        Evaluator.constant(plan.rows().get(first + row).get(column))
                                .value());
            }
        }
        return new Batch(count, vectors);
    }
}
