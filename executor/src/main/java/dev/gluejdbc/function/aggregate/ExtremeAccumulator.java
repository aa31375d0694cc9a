package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.kernel.Accumulator;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import java.util.List;

/**
 * The first argument of the row whose last argument is least or greatest: with one argument min and max, with two arg_min
 * and arg_max. Of equal rows the earliest wins.
 */
final class ExtremeAccumulator implements Accumulator {
    enum Nulls {
        /** Rows with a NULL in either argument do not count. */
        SKIPPED,
        /** Only rows with a NULL key do not count. */
        IN_RESULT,
        /** Only rows with two NULLs do not count, and a NULL key is the worst. */
        LAST
    }

    private final Nulls nulls;
    private final Slots results;
    private final Slots keys;
    private final boolean keyIsResult;
    private final int sign;

    /** The sign is 1 for the greatest, and -1 for the least. */
    ExtremeAccumulator(List<Type> arguments, int sign, Nulls nulls) {
        this.nulls = nulls;
        keyIsResult = arguments.size() == 1;
        results = new Slots(arguments.get(0));
        keys = keyIsResult ? results : new Slots(arguments.get(1));
        this.sign = sign;
    }

    @Override
    public void ensureGroups(int count) {
        results.ensureGroups(count);
        keys.ensureGroups(count);
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        FlatVector result = arguments[0];
        FlatVector key = arguments[arguments.length - 1];
        for (int row = 0; row < count; row++) {
            if (key.isNull(row)
                    ? nulls == Nulls.LAST && !result.isNull(row)
                    : nulls != Nulls.SKIPPED || !result.isNull(row)) {
                offer(groups[row], result, key, row);
            }
        }
    }

    @Override
    public void merge(int[] groups, Accumulator other, int[] otherGroups, int count) {
        ExtremeAccumulator source = (ExtremeAccumulator) other;
        for (int index = 0; index < count; index++) {
            if (source.keys.isFilled(otherGroups[index])) {
                offer(groups[index], source.results.values(), source.keys.values(), otherGroups[index]);
            }
        }
    }

    private void offer(int group, FlatVector result, FlatVector key, int row) {
        if (!keys.isFilled(group) || beats(key, row, group)) {
            keys.set(group, key, row);
            if (!keyIsResult) {
                results.set(group, result, row);
            }
        }
    }

    private boolean beats(FlatVector key, int row, int group) {
        FlatVector held = keys.values();
        return !key.isNull(row) && (held.isNull(group) || Integer.signum(compare(key, row, held, group)) == sign);
    }

    /** The common kinds are named so that their comparisons are inlined, whatever others this JVM has met. */
    private static int compare(FlatVector key, int row, FlatVector held, int group) {
        if (key instanceof BytesVector strings) {
            return strings.compare(row, held, group);
        }
        return key instanceof LongVector longs ? longs.compare(row, held, group) : key.compare(row, held, group);
    }

    @Override
    public void finish(int firstGroup, int count, FlatVector result) {
        results.copyTo(firstGroup, count, result);
    }

    @Override
    public long retainedBytes() {
        return keys.retainedBytes() + (keyIsResult ? 0 : results.retainedBytes());
    }
}
