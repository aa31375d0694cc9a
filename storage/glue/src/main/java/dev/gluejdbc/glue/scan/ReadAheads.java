package dev.gluejdbc.glue.scan;

import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.SharedRuntime;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The scans that hold bytes which nobody has asked for yet, so that an unread result cannot starve other queries. */
final class ReadAheads implements MemoryBudget.Reclaimer, AutoCloseable {
    private final Set<SplitStream> streams = ConcurrentHashMap.newKeySet();

    static ReadAheads of(SharedRuntime runtime) {
        return runtime.shared(ReadAheads.class, ReadAheads.class, () -> {
            ReadAheads readAheads = new ReadAheads();
            runtime.memory().addReclaimer(readAheads);
            return readAheads;
        });
    }

    void add(SplitStream stream) {
        streams.add(stream);
    }

    void remove(SplitStream stream) {
        streams.remove(stream);
    }

    @Override
    public long reclaim(long bytes) {
        long freed = 0;
        for (Iterator<SplitStream> next = streams.iterator(); freed < bytes && next.hasNext(); ) {
            freed += next.next().giveUpReadAhead();
        }
        return freed;
    }

    @Override
    public void close() {
        streams.clear();
    }
}
