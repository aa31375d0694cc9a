package dev.gluejdbc.vector;

import org.jspecify.annotations.Nullable;

/** One column of a batch. A constant is a dictionary of one entry. */
public sealed interface Vector permits FlatVector, DictionaryVector {
    boolean isNull(int row);

    /** The boxed value. */
    @Nullable
    Object get(int row);
}
