package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.kernel.Accumulator;
import dev.gluejdbc.kernel.Loops;
import dev.gluejdbc.vector.DoubleVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import java.util.function.LongBinaryOperator;

/**
 * Folds each group's longs with an operation such as min. Doubles take part as longs of the same order. Each operation
 * has {@linkplain Loops its own copy} of this class.
 */
final class FoldAccumulator implements Accumulator {
    private final LongBinaryOperator operation;
    private long[] state = {};
    private boolean[] seen = {};
    private long[] ordered = {};

    FoldAccumulator(LongBinaryOperator operation) {
        this.operation = operation;
    }

    @Override
    public void ensureGroups(int count) {
        state = Growth.atLeast(state, count);
        seen = Growth.atLeast(seen, count);
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        long[] values = arguments[0] instanceof DoubleVector doubles
                ? inOrder(doubles.values(), count)
                : ((LongVector) arguments[0]).values();
        boolean[] nulls = arguments[0].nulls();
        if (nulls == null && state.length == 1 && count > 0) {
            long folded = values[0];
            for (int row = 1; row < count; row++) {
                folded = operation.applyAsLong(folded, values[row]);
            }
            fold(0, folded);
            return;
        }
        for (int row = 0; row < count; row++) {
            if (nulls == null || !nulls[row]) {
                fold(groups[row], values[row]);
            }
        }
    }

    private void fold(int group, long value) {
        state[group] = seen[group] ? operation.applyAsLong(state[group], value) : value;
        seen[group] = true;
    }

    private long[] inOrder(double[] values, int count) {
        ordered = Growth.atLeast(ordered, count);
        for (int row = 0; row < count; row++) {
            ordered[row] = flipIfNegative(Double.doubleToLongBits(values[row]));
        }
        return ordered;
    }

    /** Negative doubles count down as their bits count up. This undoes itself. */
    private static long flipIfNegative(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }

    @Override
    public void merge(int[] groups, Accumulator other, int[] otherGroups, int count) {
        FoldAccumulator source = (FoldAccumulator) other;
        for (int index = 0; index < count; index++) {
            if (source.seen[otherGroups[index]]) {
                fold(groups[index], source.state[otherGroups[index]]);
            }
        }
    }

    @Override
    public void finish(int firstGroup, int count, FlatVector result) {
        for (int row = 0; row < count; row++) {
            long value = state[firstGroup + row];
            if (!seen[firstGroup + row]) {
                result.setNull(row);
            } else if (result instanceof DoubleVector doubles) {
                doubles.values()[row] = Double.longBitsToDouble(flipIfNegative(value));
            } else {
                ((LongVector) result).values()[row] = value;
            }
        }
    }

    @Override
    public long retainedBytes() {
        return ((long) state.length + ordered.length) * Long.BYTES + seen.length;
    }
}
