package dev.gluejdbc.spi;

import java.util.Iterator;

/** Items that arrive over time. One thread calls it at a time, though not always the same one. */
public interface Source<T> extends AutoCloseable {
    /** Never waits. A batch that it returns has at least one row, and is valid until the next call. */
    Poll<T> poll();

    /**
     * Nobody will poll for a while, and others need memory. The source may give up whatever it can get again, and goes on
     * where it was. Its last item is no longer valid.
     *
     * @return false if it holds much that only reading it to its end would free
     */
    default boolean rest() {
        return true;
    }

    /** Stops all work and frees what is held, whether or not the source has finished. */
    @Override
    default void close() {}

    /** A source of items that are already there. */
    static <T> Source<T> of(Iterator<? extends T> items) {
        return () -> items.hasNext() ? Poll.ready(items.next()) : Poll.finished();
    }
}
