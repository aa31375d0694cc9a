package dev.gluejdbc.evaluation;

import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Gatherer;
import dev.gluejdbc.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Reads a column of the batch. */
final class ColumnEvaluator extends Evaluator {
    private final int position;
    private final Gatherer gatherer;

    ColumnEvaluator(int position, Type type, EvaluatorBuffers buffers) {
        this.position = position;
        this.gatherer = buffers.gatherer(type);
    }

    @Override
    public Vector evaluate(Batch batch) {
        return batch.column(position);
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        Vector column = batch.column(position);
        return rows == null ? gatherer.flatten(column, count) : gatherer.gatherFlat(column, rows, count);
    }
}
