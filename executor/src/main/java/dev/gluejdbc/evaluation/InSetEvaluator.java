package dev.gluejdbc.evaluation;

import dev.gluejdbc.expression.ConstantSet;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import org.jspecify.annotations.Nullable;

/** IN over constants, by a hash table of them. */
final class InSetEvaluator extends Evaluator {
    private final Evaluator input;
    private final ConstantSet members;
    private final LongVector result;

    InSetEvaluator(Evaluator input, ConstantSet members, EvaluatorBuffers buffers) {
        this.input = input;
        this.members = members;
        result = buffers.truths();
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        FlatVector operand = input.flat(batch, rows, count);
        result.reset(count);
        long[] to = result.values();
        for (int row = 0; row < count; row++) {
            boolean found = !operand.isNull(row) && members.contains(operand, row);
            to[row] = found ? 1 : 0;
            if (operand.isNull(row) || (members.hasNull() && !found)) {
                result.setNull(row);
            }
        }
        return result;
    }
}
