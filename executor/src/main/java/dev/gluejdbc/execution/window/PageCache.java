package dev.gluejdbc.execution.window;

import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.Batch;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Keeps what has been loaded or computed for the pages of a window, and drops the oldest when it is full. */
final class PageCache {
    private static final int SHARE_DIVISOR = 2;

    /** A frame has two edges, and may lie away from its row. */
    private static final int MIN_PAGES_PER_THREAD = 4;

    private final Reservation memory;
    private final long capacity;
    private final int minPages;
    private final Queue<Entry> entries = new ArrayDeque<>();

    private record Entry(AtomicReferenceArray<?> pages, int page, long bytes) {}

    PageCache(Workspace space, Reservation memory) {
        this.memory = memory;
        capacity = space.memory().share() / SHARE_DIVISOR;
        minPages = MIN_PAGES_PER_THREAD * space.scheduler().threads();
    }

    /** Of a whole batch of positions each. */
    static int pagesOf(int positions) {
        return RowStore.chunkOf(positions + (Batch.MAX_ROWS - 1));
    }

    /** The loader behind this cache. Two threads may load the same page at once, and what they load must never change. */
    <T> IntFunction<T> caching(int count, IntFunction<T> loader, ToLongFunction<T> weigher) {
        AtomicReferenceArray<@Nullable T> pages = new AtomicReferenceArray<>(count);
        return page -> {
            T value = pages.get(page);
            if (value == null) {
                value = loader.apply(page);
                if (pages.compareAndSet(page, null, value)) {
                    admit(new Entry(pages, page, weigher.applyAsLong(value)));
                }
            }
            return value;
        };
    }

    private synchronized void admit(Entry entry) {
        while (entries.size() >= minPages && memory.bytes() + entry.bytes() > capacity) {
            Entry oldest = entries.remove();
            oldest.pages().set(oldest.page(), null);
            memory.shrink(oldest.bytes());
        }
        memory.grow(entry.bytes());
        entries.add(entry);
    }
}
