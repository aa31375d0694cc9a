package dev.gluejdbc.evaluation;

import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import org.jspecify.annotations.Nullable;

/** Three-valued NOT. */
final class NotEvaluator extends Evaluator {
    private final Evaluator input;
    private final LongVector result;

    NotEvaluator(Evaluator input, EvaluatorBuffers buffers) {
        result = buffers.truths();
        this.input = input;
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        LongVector operand = (LongVector) input.flat(batch, rows, count);
        result.reset(count);
        result.addNulls(operand, count);
        long[] from = operand.values();
        long[] to = result.values();
        for (int row = 0; row < count; row++) {
            to[row] = from[row] ^ 1;
        }
        return result;
    }
}
