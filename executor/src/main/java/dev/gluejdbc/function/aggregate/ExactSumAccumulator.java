package dev.gluejdbc.function.aggregate;

import static dev.gluejdbc.type.SimpleType.HUGEINT;

import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.function.loop.Wide;
import dev.gluejdbc.kernel.Accumulator;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import dev.gluejdbc.vector.WideVector;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The 128-bit sum and the count of integers or decimals. A group's sum is a signed long plus a number of carries worth 2^64
 * each, so the common row touches one long pair in one cache line, and the carries exist only once some sum needs them.
 */
final class ExactSumAccumulator implements Accumulator {
    private final Totals.Writer writer;

    /** The sum of group {@code n} at {@code 2n}, and its count after it. */
    private long[] state = {};

    private long[] carries = {};

    /** Worth 2^128 each. A sum may pass beyond 128 bits on its way to a total that fits. */
    private long[] wraps = {};

    ExactSumAccumulator(Totals.Writer writer) {
        this.writer = writer;
    }

    @Override
    public void ensureGroups(int count) {
        state = Growth.atLeast(state, 2L * count);
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        boolean[] nulls = arguments[0].nulls();
        if (arguments[0] instanceof WideVector wide) {
            addWides(groups, wide.high(), wide.low(), nulls, count);
        } else if (nulls == null && state.length == 2) {
            addToOnlyGroup(((LongVector) arguments[0]).values(), count);
        } else {
            addLongs(groups, ((LongVector) arguments[0]).values(), nulls, count);
        }
    }

    private void addLongs(int[] groups, long[] values, boolean @Nullable [] nulls, int count) {
        if (nulls == null) {
            for (int row = 0; row < count; row++) {
                addLong(groups[row], values[row], 1);
            }
            return;
        }
        // A NULL adds zero, since a branch on it would often be mispredicted.
        for (int row = 0; row < count; row++) {
            long rows = nulls[row] ? 0 : 1;
            addLong(groups[row], values[row] & -rows, rows);
        }
    }

    private void addWides(int[] groups, long[] high, long[] low, boolean @Nullable [] nulls, int count) {
        for (int row = 0; row < count; row++) {
            if (nulls == null || !nulls[row]) {
                addWide(groups[row], high[row], low[row], 1);
            }
        }
    }

    /** The halves of the values cannot overflow when summed apart, which leaves the loop without a branch. */
    private void addToOnlyGroup(long[] values, int count) {
        long upper = 0;
        long lower = 0;
        for (int row = 0; row < count; row++) {
            upper += values[row] >> Integer.SIZE;
            lower += values[row] & 0xFFFF_FFFFL;
        }
        addWide(0, upper >> Integer.SIZE, upper << Integer.SIZE, count);
        addLong(0, lower, 0);
    }

    private void addWide(int group, long high, long low, long rows) {
        addLong(group, low, rows);
        if (high != low >> 63) {
            carry(group, high);
            carry(group, low >>> 63);
        }
    }

    private void addLong(int group, long value, long rows) {
        long before = state[2 * group];
        long sum = before + value;
        state[2 * group] = sum;
        state[2 * group + 1] += rows;
        if (((before ^ sum) & (value ^ sum)) < 0) {
            carry(group, Long.signum(value));
        }
    }

    private void carry(int group, long more) {
        carries = Growth.atLeast(carries, group + 1L);
        long sum = carries[group] + more;
        if (((carries[group] ^ sum) & (more ^ sum)) < 0) {
            wrap(group, Long.signum(more));
        }
        carries[group] = sum;
    }

    private void wrap(int group, long more) {
        wraps = Growth.atLeast(wraps, group + 1L);
        wraps[group] += more;
    }

    private long wrapsOf(int group) {
        return group < wraps.length ? wraps[group] : 0;
    }

    private BigInteger total(int group) {
        return BigInteger.valueOf(wrapsOf(group))
                .shiftLeft(Long.SIZE)
                .add(BigInteger.valueOf(carriesOf(group)))
                .shiftLeft(Long.SIZE)
                .add(BigInteger.valueOf(state[2 * group]));
    }

    private long carriesOf(int group) {
        return group < carries.length ? carries[group] : 0;
    }

    @Override
    public void merge(int[] groups, Accumulator other, int[] otherGroups, int count) {
        ExactSumAccumulator source = (ExactSumAccumulator) other;
        for (int index = 0; index < count; index++) {
            int from = otherGroups[index];
            addLong(groups[index], source.state[2 * from], source.state[2 * from + 1]);
        }
        for (int index = 0; index < count && source.carries.length + source.wraps.length > 0; index++) {
            int from = otherGroups[index];
            if (source.carriesOf(from) != 0) {
                carry(groups[index], source.carriesOf(from));
            }
            if (source.wrapsOf(from) != 0) {
                wrap(groups[index], source.wrapsOf(from));
            }
        }
    }

    @Override
    public void finish(int firstGroup, int count, FlatVector result) {
        Wide sum = new Wide(0, 0);
        for (int row = 0; row < count; row++) {
            int group = firstGroup + row;
            sum.set(state[2 * group]);
            if ((carriesOf(group) != 0 || wrapsOf(group) != 0)
                    && !(wrapsOf(group) == 0 ? sum.add(new Wide(carriesOf(group), 0)) : sum.set(total(group)))) {
                throw Failures.overflow("sum", HUGEINT);
            }
            if (state[2 * group + 1] == 0) {
                result.setNull(row);
            } else {
                writer.write(sum, state[2 * group + 1], result, row);
            }
        }
    }

    @Override
    public long retainedBytes() {
        return ((long) state.length + carries.length + wraps.length) * Long.BYTES;
    }
}
