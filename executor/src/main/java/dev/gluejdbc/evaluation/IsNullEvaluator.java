package dev.gluejdbc.evaluation;

import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import org.jspecify.annotations.Nullable;

/** Reads a vector's mask as booleans. */
final class IsNullEvaluator extends Evaluator {
    private final Evaluator input;
    private final LongVector result;

    IsNullEvaluator(Evaluator input, EvaluatorBuffers buffers) {
        result = buffers.truths();
        this.input = input;
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        boolean[] nulls = input.flat(batch, rows, count).nulls();
        result.reset(count);
        long[] to = result.values();
        for (int row = 0; row < count; row++) {
            to[row] = nulls != null && nulls[row] ? 1 : 0;
        }
        return result;
    }
}
