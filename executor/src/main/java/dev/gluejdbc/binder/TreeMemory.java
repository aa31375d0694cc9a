package dev.gluejdbc.binder;

import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Reservation;
import org.jspecify.annotations.Nullable;

/**
 * Reserves what a large statement's trees take, until it is closed or the statement ends. They count against the JVM's
 * budget alone: {@code memory_limit} makes work spill, which trees cannot.
 */
final class TreeMemory implements AutoCloseable {
    /** So that an ordinary statement is parsed however full the budget is. */
    private static final long UNRESERVED_BYTES = 2 << 20;

    private static final long STEP_BYTES = 256 << 10;

    private final QueryContext context;
    private long unreserved = -UNRESERVED_BYTES;
    private @Nullable Reservation reservation;

    TreeMemory(QueryContext context) {
        this.context = context;
    }

    /** Fails if there is no room, or if the statement is cancelled. */
    void add(long bytes) {
        context.cancellation().check();
        unreserved += bytes;
        if (unreserved >= STEP_BYTES) {
            reservation().grow(unreserved);
            unreserved = 0;
        }
    }

    /** It has a budget of its own, because closing that is safe while another thread still adds to it. */
    private Reservation reservation() {
        if (reservation == null) {
            MemoryBudget budget = context.runtime().memory().child();
            context.cancellation().onCancel(reason -> budget.close());
            reservation = budget.reservation("a very long statement");
        }
        return reservation;
    }

    @Override
    public void close() {
        if (reservation != null) {
            reservation.close();
        }
    }
}
