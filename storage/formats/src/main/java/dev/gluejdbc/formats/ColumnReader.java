package dev.gluejdbc.formats;

import dev.gluejdbc.vector.Vector;

/**
 * The values of one column, a page at a time. Pages are visited in order, but the rows of a page may be read in any
 * order and any number of times. A page that is never read is never decoded.
 */
public interface ColumnReader {
    /** Moves on to the page that holds the row, and returns the first row past that page. */
    int seek(int row);

    /** Does now what the first read of the page would do, so that reads can be timed without it. */
    default void load() {}

    /** Whether a batch of the current page might far exceed {@link BatchSize#USUAL_BYTES}, and so is worth measuring. */
    default boolean mayBeBulky() {
        return false;
    }

    /** At most a batch of rows of the current page. The vector is valid until the next call. */
    Vector read(Selection rows);
}
