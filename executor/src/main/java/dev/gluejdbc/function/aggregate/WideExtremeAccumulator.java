package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.kernel.Accumulator;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.WideVector;

/** The least or the greatest of values of 128 bits. */
final class WideExtremeAccumulator implements Accumulator {
    /** Complementing all bits reverses the order, so the least is kept as the greatest complement. */
    private final long complement;

    /** The high half of group {@code n} at {@code 2n}, and the low half after it. */
    private long[] state = {};

    private boolean[] seen = {};

    /** The sign is 1 for the greatest, and -1 for the least. */
    WideExtremeAccumulator(int sign) {
        complement = sign < 0 ? -1 : 0;
    }

    @Override
    public void ensureGroups(int count) {
        state = Growth.atLeast(state, 2L * count);
        seen = Growth.atLeast(seen, count);
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        long[] high = ((WideVector) arguments[0]).high();
        long[] low = ((WideVector) arguments[0]).low();
        boolean[] nulls = arguments[0].nulls();
        for (int row = 0; row < count; row++) {
            if (nulls == null || !nulls[row]) {
                offer(groups[row], high[row] ^ complement, low[row] ^ complement);
            }
        }
    }

    @Override
    public void merge(int[] groups, Accumulator other, int[] otherGroups, int count) {
        WideExtremeAccumulator source = (WideExtremeAccumulator) other;
        for (int index = 0; index < count; index++) {
            int from = otherGroups[index];
            if (source.seen[from]) {
                offer(groups[index], source.state[2 * from], source.state[2 * from + 1]);
            }
        }
    }

    private void offer(int group, long high, long low) {
        if (!seen[group] || Int128.compare(high, low, state[2 * group], state[2 * group + 1]) > 0) {
            state[2 * group] = high;
            state[2 * group + 1] = low;
            seen[group] = true;
        }
    }

    @Override
    public void finish(int firstGroup, int count, FlatVector result) {
        WideVector extremes = (WideVector) result;
        for (int row = 0; row < count; row++) {
            extremes.high()[row] = state[2 * (firstGroup + row)] ^ complement;
            extremes.low()[row] = state[2 * (firstGroup + row) + 1] ^ complement;
            if (!seen[firstGroup + row]) {
                result.setNull(row);
            }
        }
    }

    @Override
    public long retainedBytes() {
        return (long) state.length * Long.BYTES + seen.length;
    }
}
