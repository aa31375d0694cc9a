package dev.gluejdbc.glue.fetch;

import dev.gluejdbc.formats.ByteRange;
import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.glue.io.StatementMemo;
import dev.gluejdbc.glue.store.ObjectStore;
import dev.gluejdbc.glue.store.StoredFile;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Reservation;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Ranges of one table's files that a running query has requested and will want again: those of a scan that has not begun,
 * and those that several of its scans may read. It holds what fits and evicts nothing for newer bytes, since the next
 * scan starts from the beginning.
 */
public final class Stash implements MemoryBudget.Reclaimer {
    /** For all of a query's tables together. */
    private static final int BUDGET_SHARE = 4;

    private final Map<Key, Entry> entries = new HashMap<>();
    private final Set<Entry> underWay = ConcurrentHashMap.newKeySet();
    private final Reservation memory;
    private int readers;

    private record Key(Object identity, StoredFile file, ByteRange range) {}

    /** A range's bytes, which nobody may read before their arrival. */
    @SuppressWarnings("ArrayRecordComponent") // The array is a place to fill, not a value to compare.
    record Entry(byte[] bytes, CompletableFuture<Void> arrival, Reader requester) {
        @SuppressWarnings("ReferenceEquality") // A future stands for one fetch.
        boolean isFilledBy(CompletableFuture<Void> fetch) {
            return arrival == fetch;
        }
    }

    private Stash(QueryContext context) {
        MemoryBudget allowance = StatementMemo.get(context, List.of(Stash.class, context.memory()), () -> {
            MemoryBudget part = context.memory().dispensable().child();
            part.setLimit(context.memory().limit() / BUDGET_SHARE);
            return part;
        });
        memory = allowance.reservation("bytes for a later scan");
        context.memory().addReclaimer(this);
        context.cancellation().onCancel(reason -> clear());
    }

    /** Announces a scan. All that name the same table share their bytes, until each has closed its reader. */
    public static Reader newReader(Object table, QueryContext context) {
        Stash stash =
                StatementMemo.get(context, List.of(Stash.class, context.memory(), table), () -> new Stash(context));
        synchronized (stash) {
            stash.readers++;
        }
        return stash.new Reader();
    }

    /** One scan's use of the stash. */
    public final class Reader implements AutoCloseable {

        private boolean closed;

        private Reader() {}

        /**
         * The range's entry. If it has the given arrival it is new, and the caller must fill it. Null if the caller is to
         * fetch the range for itself alone.
         */
        @Nullable
        Entry share(
                ObjectStore store, StoredFile file, ByteRange range, Purpose purpose, CompletableFuture<Void> arrival) {
            Key key = new Key(store.identity(), file, range);
            synchronized (Stash.this) {
                Entry entry = entries.get(key);
                if (entry != null && purpose != Purpose.LATER && readers == 1) {
                    remove(key, entry);
                }
                boolean isWantedAgain = purpose == Purpose.LATER || (purpose == Purpose.NOW && readers > 1);
                if (entry == null && isWantedAgain && !closed && memory.tryGrow(range.length())) {
                    Entry added = new Entry(new byte[range.length()], arrival, this);
                    entries.put(key, added);
                    underWay.add(added);
                    Futures.onDone(arrival, (done, failure) -> underWay.remove(added));
                    Futures.onFailure(arrival, failure -> remove(key, added));
                    return added;
                }
                return entry;
            }
        }

        /** Adds up, by file, the bytes that are held. */
        void addBytesTo(Map<StoredFile, Long> sums) {
            synchronized (Stash.this) {
                entries.keySet()
                        .forEach(
                                key -> sums.merge(key.file(), (long) key.range().length(), Long::sum));
            }
        }

        @Override
        public void close() {
            boolean wasLast;
            synchronized (Stash.this) {
                wasLast = !closed && --readers == 0;
                closed = true;
            }
            if (wasLast) {
                clear();
            }
        }
    }

    /** Why a reader asks for a range. */
    enum Purpose {
        /** Its scan has not begun. */
        LATER,
        NOW,
        /** The file cache has it, so it needs no new entry. */
        CACHED
    }

    /** Bytes that are still arriving stay, because forgetting them would free nothing. */
    @Override
    public synchronized long reclaim(long bytes) {
        long freed = 0;
        for (Iterator<Entry> all = entries.values().iterator(); freed < bytes && all.hasNext(); ) {
            Entry entry = all.next();
            if (entry.arrival().isDone()) {
                freed += entry.bytes().length;
                all.remove();
            }
        }
        memory.shrink(freed);
        return freed;
    }

    /** Whoever wants the range afterwards sends a request of their own. */
    private synchronized void remove(Key key, Entry entry) {
        if (entries.remove(key, entry)) {
            memory.shrink(key.range().length());
        }
    }

    private void clear() {
        underWay.forEach(entry -> entry.arrival().cancel(true));
        reclaim(Long.MAX_VALUE);
    }
}
