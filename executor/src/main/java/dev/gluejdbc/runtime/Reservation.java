package dev.gluejdbc.runtime;

import dev.gluejdbc.memory.MemoryAccount;
import java.util.concurrent.atomic.AtomicLong;

/** The share of a {@link MemoryBudget} that one structure holds. Reserve before growing. */
public final class Reservation implements MemoryAccount, AutoCloseable {
    private final MemoryBudget budget;
    private final String purpose;
    private final AtomicLong bytes = new AtomicLong();

    Reservation(MemoryBudget budget, String purpose) {
        this.budget = budget;
        this.purpose = purpose;
    }

    /** Another, empty, in the same budget and for the same purpose. */
    public Reservation sibling() {
        return new Reservation(budget, purpose);
    }

    public long bytes() {
        return bytes.get();
    }

    /** Reserves more, at the expense of caches if need be, or fails the statement. */
    @Override
    public void grow(long more) {
        MemoryBudget full = budget.take(more);
        if (full != null) {
            throw budget.lacksRoom(full, purpose);
        }
        bytes.addAndGet(more);
    }

    @Override
    public void replace(long oldBytes, long newBytes) {
        MemoryAccount.super.replace(oldBytes, newBytes);
        if (newBytes > MAX_ARRAY_BYTES / 2) {
            // The arrays of caches and pools lie all over the heap, and may leave no gap that is wide enough.
            budget.root().reclaimAll();
        }
    }

    /** Reserves more only if it is free, for work that is optional, such as reading ahead or caching. */
    public boolean tryGrow(long more) {
        boolean granted = budget.tryTake(more) == null;
        if (granted) {
            bytes.addAndGet(more);
        }
        return granted;
    }

    /** As {@link #tryGrow}, for something that cannot be given back soon, and so must leave most of the room to others. */
    public boolean tryGrowModestly(long more) {
        return budget.used() + more <= budget.share() / 2 && tryGrow(more);
    }

    @Override
    public void shrink(long less) {
        bytes.addAndGet(-less);
        budget.release(less);
    }

    /** Grows or shrinks to the given size. Only for a reservation that one thread uses. */
    public void resize(long total) {
        long more = total - bytes();
        if (more > 0) {
            grow(more);
        } else if (more < 0) {
            shrink(-more);
        }
    }

    @Override
    public void close() {
        budget.release(bytes.getAndSet(0));
    }
}
