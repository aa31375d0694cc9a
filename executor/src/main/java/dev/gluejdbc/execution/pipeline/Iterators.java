package dev.gluejdbc.execution.pipeline;

import java.util.Collections;
import java.util.Iterator;
import java.util.function.IntFunction;

/** Puts iterators together. Unlike a stream, they never make an item before the last one is done with, which batches need. */
public final class Iterators {
    private Iterators() {}

    /** The same items. The action runs once, when they are found to have ended. */
    public static <T> Iterator<T> endingWith(Iterator<T> items, Runnable action) {
        return inTurn(2, part -> {
            if (part == 0) {
                return items;
            }
            action.run();
            return Collections.emptyIterator();
        });
    }

    /** The items of each part, which is made when those before it have ended. */
    public static <T> Iterator<T> inTurn(int parts, IntFunction<Iterator<T>> part) {
        return new Iterator<>() {
            private Iterator<T> current = Collections.emptyIterator();
            private int started;

            @Override
            public boolean hasNext() {
                while (!current.hasNext() && started < parts) {
                    current = part.apply(started++);
                }
                return current.hasNext();
            }

            @Override
            public T next() {
                return current.next();
            }
        };
    }
}
