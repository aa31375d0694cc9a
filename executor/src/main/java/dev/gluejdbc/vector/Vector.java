package dev.gluejdbc.vector;

import org.jspecify.annotations.Nullable;

/** One column of a batch. A constant is a dictionary of one entry. */
public sealed interface Vector permits FlatVector, DictionaryVector {
    boolean isNull(int row);

    /** The boxed value. */
    @Nullable
    Object get(int row);

    /** What a copy of any row takes in its slot, with its share of the mask. */
    long slotBytes();

    /** About what a copy of the row takes beyond its slot: the bytes of its strings, and its elements. */
    long contentBytes(int row);

    /** The same for the first {@code count} rows together. */
    default long totalContentBytes(int count) {
        long bytes = 0;
        for (int row = 0; row < count; row++) {
            bytes += contentBytes(row);
        }
        return bytes;
    }
}
