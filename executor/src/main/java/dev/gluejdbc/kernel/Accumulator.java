package dev.gluejdbc.kernel;

import dev.gluejdbc.vector.FlatVector;

/**
 * The state of one aggregate for many groups, numbered from 0, in primitive arrays. One thread uses it at a time,
 * except that many may {@link #merge} from it or {@link #finish} it at once.
 */
public interface Accumulator {
    /** Makes room for at least {@code count} groups. New groups are empty. */
    void ensureGroups(int count);

    /** Adds each row to its group. The arguments may hold NULLs. */
    void add(int[] groups, FlatVector[] arguments, int count);

    /** Adds group {@code otherGroups[n]} of another accumulator of the same function to {@code groups[n]}. */
    void merge(int[] groups, Accumulator other, int[] otherGroups, int count);

    /** Writes the results of {@code count} consecutive groups to the first rows of a vector that has been reset. */
    void finish(int firstGroup, int count, FlatVector result);

    long retainedBytes();
}
