package dev.gluejdbc.runtime;

/**
 * Reserves for the expressions of one task. Their first megabytes are an allowance, so that an ordinary query never competes
 * for its buffers with an operator that can spill. All tasks draw their allowances from one small pool. What that cannot
 * give comes from the statement's budget.
 */
public final class TaskReservation implements AutoCloseable {
    private static final long MAX_ALLOWANCE_BYTES = 4 << 20;
    private static final String PURPOSE = "an expression";

    private final Reservation allowance;
    private final Reservation rest;

    TaskReservation(MemoryBudget allowances, MemoryBudget statement) {
        allowance = allowances.reservation(PURPOSE);
        rest = statement.reservation(PURPOSE);
    }

    /** As {@link Reservation#resize}. */
    public void resize(long total) {
        long more = Math.min(total, MAX_ALLOWANCE_BYTES) - allowance.bytes();
        if (more > 0) {
            allowance.tryGrow(more);
        } else if (more < 0) {
            allowance.shrink(-more);
        }
        rest.resize(total - allowance.bytes());
    }

    /** Gives back the allowance. The rest, such as the constants of a plan, lasts as long as the statement. */
    @Override
    public void close() {
        allowance.close();
    }
}
