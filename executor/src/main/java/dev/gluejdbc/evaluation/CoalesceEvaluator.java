package dev.gluejdbc.evaluation;

import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import org.jspecify.annotations.Nullable;

/** COALESCE. An input is computed only for the rows where all earlier ones were NULL. */
final class CoalesceEvaluator extends Evaluator {
    private final Evaluator[] inputs;
    private final PendingRows pending;
    private final FlatVector result;

    CoalesceEvaluator(Type type, Evaluator[] inputs, EvaluatorBuffers buffers) {
        pending = new PendingRows(buffers);
        this.inputs = inputs;
        this.result = buffers.vector(type);
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        FlatVector first = inputs[0].flat(batch, rows, count);
        if (first.nulls() == null) {
            return first;
        }
        result.reset(count);
        pending.start(rows, count);
        keepPresent(first);
        for (int input = 1; input < inputs.length && pending.count() > 0; input++) {
            keepPresent(inputs[input].flat(batch, pending.batchRows(), pending.count()));
        }
        for (int index = 0; index < pending.count(); index++) {
            result.setNull(pending.resultRows()[index]);
        }
        return result;
    }

    private void keepPresent(FlatVector values) {
        int open = 0;
        for (int index = 0; index < pending.count(); index++) {
            if (values.isNull(index)) {
                pending.move(index, open++);
            } else {
                result.copy(values, index, pending.resultRows()[index]);
            }
        }
        pending.truncate(open);
    }
}
