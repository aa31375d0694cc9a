package dev.gluejdbc.kernel;

import dev.gluejdbc.vector.FlatVector;
import java.util.function.LongConsumer;

/**
 * The state of one aggregate for many groups, numbered from 0, in primitive arrays. One thread uses it at a time,
 * except that many may {@link #merge} from it or {@link #finish} it at once.
 */
public interface Accumulator {
    /** Makes room for at least {@code count} groups. New groups are empty. */
    void ensureGroups(int count);

    /** Adds each row to its group. The arguments may hold NULLs. */
    void add(int[] groups, FlatVector[] arguments, int count);

    /**
     * For each {@code n} in turn, adds the rows of group {@code otherGroups[n]} of an accumulator of the same function after
     * those of {@code groups[n]}. Both arrays may hold repeats. The groups that are read stay unchanged, and may be this
     * accumulator's own if the call does not also write them.
     */
    void merge(int[] groups, Accumulator other, int[] otherGroups, int count);

    /**
     * Writes the results of {@code count} consecutive groups to the first rows of a vector that has been reset. The groups
     * stay unchanged, so they may be finished again or take more rows.
     */
    void finish(int firstGroup, int count, FlatVector result);

    long retainedBytes();

    /**
     * One whose state grows with its rows tells the listener about how many more bytes it needs before it takes a large step,
     * which might otherwise exceed the heap. The listener may refuse by throwing.
     */
    default void announceGrowthTo(LongConsumer listener) {}
}
