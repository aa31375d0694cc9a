package dev.gluejdbc.evaluation;

import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import org.jspecify.annotations.Nullable;

/** Compares two vectors of one type. */
final class ComparisonEvaluator extends Evaluator {
    private final Comparison.Operator operator;
    private final Evaluator left;
    private final Evaluator right;
    private final long whenLess;
    private final long whenEqual;
    private final long whenGreater;
    private final LongVector result;

    ComparisonEvaluator(Comparison.Operator operator, Evaluator left, Evaluator right, EvaluatorBuffers buffers) {
        result = buffers.truths();
        this.operator = operator;
        this.left = left;
        this.right = right;
        whenLess = operator.holds(-1) ? 1 : 0;
        whenEqual = operator.holds(0) ? 1 : 0;
        whenGreater = operator.holds(1) ? 1 : 0;
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        FlatVector first = left.flat(batch, rows, count);
        FlatVector second = right.flat(batch, rows, count);
        result.reset(count);
        if (first instanceof LongVector longs) {
            compareLongs(longs.values(), ((LongVector) second).values(), count);
        } else if (first instanceof BytesVector bytes && whenLess == whenGreater) {
            compareForEquality(bytes, (BytesVector) second, count);
        } else {
            compareInOrder(first, second, count);
        }
        if (operator.isNullSafe()) {
            compareNulls(first, second, count);
        } else {
            result.addNulls(first, count);
            result.addNulls(second, count);
        }
        return result;
    }

    private void compareLongs(long[] first, long[] second, int count) {
        long[] to = result.values();
        for (int row = 0; row < count; row++) {
            // Sign bits, because the JIT would compile comparisons to branches that random data mispredicts.
            long less = isLess(first[row], second[row]);
            long greater = isLess(second[row], first[row]);
            to[row] = (less & whenLess) | (greater & whenGreater) | (~(less | greater) & whenEqual);
        }
    }

    /** 1 or 0, even where the subtraction overflows. */
    static long isLess(long first, long second) {
        long difference = first - second;
        return (difference ^ ((first ^ second) & (difference ^ first))) >>> 63;
    }

    private void compareForEquality(BytesVector first, BytesVector second, int count) {
        long[] to = result.values();
        for (int row = 0; row < count; row++) {
            boolean equal = !first.isNull(row)
                    && !second.isNull(row)
                    && first.holds(row, second.data(), second.starts()[row], second.lengths()[row]);
            to[row] = equal ? whenEqual : whenLess;
        }
    }

    private void compareInOrder(FlatVector first, FlatVector second, int count) {
        long[] to = result.values();
        for (int row = 0; row < count; row++) {
            int order = first.isNull(row) || second.isNull(row) ? 0 : first.compare(row, second, row);
            to[row] = order < 0 ? whenLess : order == 0 ? whenEqual : whenGreater;
        }
    }

    private void compareNulls(FlatVector first, FlatVector second, int count) {
        long[] to = result.values();
        for (int row = 0; row < count; row++) {
            if (first.isNull(row) || second.isNull(row)) {
                to[row] = first.isNull(row) == second.isNull(row) ? whenEqual : whenLess;
            }
        }
    }
}
