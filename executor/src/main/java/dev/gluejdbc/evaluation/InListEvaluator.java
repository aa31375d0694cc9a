package dev.gluejdbc.evaluation;

import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** IN over candidates that differ from row to row. */
final class InListEvaluator extends Evaluator {
    private final Evaluator input;
    private final Evaluator[] candidates;
    private final LongVector result;

    InListEvaluator(Evaluator input, Evaluator[] candidates, EvaluatorBuffers buffers) {
        result = buffers.truths();
        this.input = input;
        this.candidates = candidates;
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        FlatVector operand = input.flat(batch, rows, count);
        result.reset(count);
        long[] found = result.values();
        boolean[] unknown = result.writableNulls();
        Arrays.fill(found, 0, count, 0);
        for (Evaluator candidate : candidates) {
            FlatVector values = candidate.flat(batch, rows, count);
            for (int row = 0; row < count; row++) {
                if (operand.isNull(row) || values.isNull(row)) {
                    unknown[row] = found[row] == 0;
                } else if (operand.compare(row, values, row) == 0) {
                    found[row] = 1;
                    unknown[row] = false;
                }
            }
        }
        return result;
    }
}
