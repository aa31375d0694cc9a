package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.kernel.Accumulator;
import dev.gluejdbc.vector.DoubleVector;
import dev.gluejdbc.vector.FlatVector;

/** The sum or the mean of doubles. */
final class DoubleSumAccumulator implements Accumulator {
    private final boolean averages;

    /** The sum of group {@code n} at {@code 2n}, and its count after it. */
    private double[] state = {};

    DoubleSumAccumulator(boolean averages) {
        this.averages = averages;
    }

    @Override
    public void ensureGroups(int count) {
        state = Growth.atLeast(state, 2L * count);
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        double[] values = ((DoubleVector) arguments[0]).values();
        boolean[] nulls = arguments[0].nulls();
        double[] totals = state;
        if (nulls == null && totals.length == 2) {
            double sum = totals[0];
            for (int row = 0; row < count; row++) {
                sum += values[row];
            }
            totals[0] = sum;
            totals[1] += count;
            return;
        }
        for (int row = 0; row < count; row++) {
            if (nulls == null || !nulls[row]) {
                totals[2 * groups[row]] += values[row];
                totals[2 * groups[row] + 1]++;
            }
        }
    }

    @Override
    public void merge(int[] groups, Accumulator other, int[] otherGroups, int count) {
        double[] others = ((DoubleSumAccumulator) other).state;
        for (int index = 0; index < count; index++) {
            state[2 * groups[index]] += others[2 * otherGroups[index]];
            state[2 * groups[index] + 1] += others[2 * otherGroups[index] + 1];
        }
    }

    @Override
    public void finish(int firstGroup, int count, FlatVector result) {
        double[] values = ((DoubleVector) result).values();
        for (int row = 0; row < count; row++) {
            double sum = state[2 * (firstGroup + row)];
            double rows = state[2 * (firstGroup + row) + 1];
            values[row] = averages ? sum / rows : sum;
            if (rows == 0) {
                result.setNull(row);
            }
        }
    }

    @Override
    public long retainedBytes() {
        return (long) state.length * Double.BYTES;
    }
}
