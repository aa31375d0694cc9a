package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.kernel.Accumulator;
import dev.gluejdbc.kernel.Loops;
import dev.gluejdbc.vector.FlatVector;
import java.util.function.LongBinaryOperator;

/**
 * Folds each group's longs with an operation such as min. Doubles take part as longs of the same order. Each operation
 * has {@linkplain Loops its own copy} of this class.
 */
final class FoldAccumulator implements Accumulator {
    private final LongBinaryOperator operation;
    private final OrderedLongs ordered = new OrderedLongs();
    private long[] state = {};
    private boolean[] seen = {};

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
        long[] values = ordered.of(arguments[0], count);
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
            if (seen[firstGroup + row]) {
                OrderedLongs.store(state[firstGroup + row], result, row);
            } else {
                result.setNull(row);
            }
        }
    }

    @Override
    public long retainedBytes() {
        return (long) state.length * Long.BYTES + seen.length + ordered.retainedBytes();
    }
}
