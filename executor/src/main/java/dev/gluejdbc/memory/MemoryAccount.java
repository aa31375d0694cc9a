package dev.gluejdbc.memory;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;

/** Where memory is counted before it is allocated. */
public interface MemoryAccount {
    /** An array needs one unbroken stretch of the heap, and the collector does not move large ones to make it. */
    long MAX_ARRAY_BYTES = Runtime.getRuntime().maxMemory() / 4;

    /** Counts more, or fails the statement. */
    void grow(long more);

    void shrink(long less);

    /** For an array that takes the place of a smaller one. While it is copied, there must be room for both. */
    default void replace(long oldBytes, long newBytes) {
        grow(newBytes);
        shrink(oldBytes);
        requireArrayFits(newBytes);
    }

    /** The same for arrays that double, of which only the growth is known. */
    default void growBesideOld(long more) {
        grow(2 * more);
        shrink(more);
    }

    static void requireArrayFits(long bytes) {
        if (bytes > MAX_ARRAY_BYTES) {
            throw new QueryException(
                    SqlState.OUT_OF_MEMORY,
                    "Out of memory: a value, a page or the values of one column need more than a quarter of the Java heap in one piece. Raise -Xmx.");
        }
    }
}
