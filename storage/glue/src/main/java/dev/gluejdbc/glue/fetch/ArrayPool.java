package dev.gluejdbc.glue.fetch;

import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.Reservation;
import java.util.ArrayList;
import java.util.List;

/** The arrays that a scan's splits have finished with. Filling a used one is much cheaper than zeroing a new one. */
final class ArrayPool implements MemoryBudget.Reclaimer, AutoCloseable {
    private static final int MAX_IDLE = 64;

    private final List<byte[]> idle = new ArrayList<>();
    private final MemoryBudget budget;
    private final Reservation memory;
    private final long maxIdleBytes;
    private boolean reclaimable;
    private boolean closed;

    ArrayPool(MemoryBudget budget) {
        this.budget = budget;
        memory = budget.reservation("read buffers");
        maxIdleBytes = budget.limit() / 32;
    }

    /** An array of at least this length, and not much more. */
    byte[] take(int length) {
        synchronized (this) {
            for (int index = idle.size() - 1; index >= 0; index--) {
                int found = idle.get(index).length;
                if (found >= length && found / 2 <= length) {
                    memory.shrink(found);
                    return idle.remove(index);
                }
            }
        }
        // The next row group is rarely of just the same size.
        return new byte[(int) Math.max(length, Math.min(Integer.MAX_VALUE - 8, length + length / 16L))];
    }

    synchronized void giveBack(byte[] array) {
        if (idle.size() == MAX_IDLE) {
            memory.shrink(idle.remove(0).length);
        }
        if (!closed && memory.bytes() + array.length <= maxIdleBytes && memory.tryGrow(array.length)) {
            idle.add(array);
            if (!reclaimable) {
                reclaimable = true;
                budget.addReclaimer(this);
            }
        }
    }

    @Override
    public synchronized long reclaim(long wanted) {
        long freed = memory.bytes();
        idle.clear();
        memory.close();
        return freed;
    }

    @Override
    public synchronized void close() {
        closed = true;
        budget.removeReclaimer(this);
        reclaim(Long.MAX_VALUE);
    }
}
