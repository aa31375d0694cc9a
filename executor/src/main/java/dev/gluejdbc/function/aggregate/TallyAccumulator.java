package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.kernel.Accumulator;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import java.util.List;
import java.util.function.LongConsumer;

/** Keeps a {@link Tally} of each group's rows, and leaves the result to a finisher. */
final class TallyAccumulator implements Accumulator {
    /** Writes the results of {@code count} groups. */
    @FunctionalInterface
    interface Finisher {
        void finish(Tally tally, int firstGroup, int count, FlatVector result);
    }

    private final Tally tally;
    private final boolean skipsNulls;
    private final Finisher finisher;

    /** @param skipsNulls whether a row is left out if its first argument is NULL */
    TallyAccumulator(List<Type> types, boolean skipsNulls, Finisher finisher) {
        tally = new Tally(types);
        this.skipsNulls = skipsNulls;
        this.finisher = finisher;
    }

    @Override
    public void ensureGroups(int count) {
        tally.entries().ensureGroups(count);
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        for (int row = 0; row < count; row++) {
            if (!skipsNulls || !arguments[0].isNull(row)) {
                tally.add(groups[row], arguments, row, 1);
            }
        }
    }

    @Override
    public void merge(int[] groups, Accumulator other, int[] otherGroups, int count) {
        for (int index = 0; index < count; index++) {
            tally.addAll(groups[index], ((TallyAccumulator) other).tally, otherGroups[index]);
        }
    }

    @Override
    public void finish(int firstGroup, int count, FlatVector result) {
        finisher.finish(tally, firstGroup, count, result);
    }

    @Override
    public void announceGrowthTo(LongConsumer listener) {
        tally.announceGrowthTo(listener);
    }

    @Override
    public long retainedBytes() {
        return tally.retainedBytes();
    }
}
