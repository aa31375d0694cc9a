package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.formats.ByteRange;
import dev.gluejdbc.formats.ByteSlice;
import java.util.List;
import java.util.function.Function;

/** A look at some of a file's bytes, which may show that less of one row group is needed than its statistics suggest. */
interface Probe {
    List<ByteRange> ranges();

    /**
     * Narrows the row group if it can, and returns false if none of its rows is wanted.
     *
     * @param fetched gives the bytes of each of the {@link #ranges}
     */
    boolean apply(Function<ByteRange, ByteSlice> fetched);
}
