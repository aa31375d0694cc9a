package dev.gluejdbc.execution;

import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.QueryContext;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Holds a query back while the budget is all but used up and other queries are about to free some. However little an operator
 * keeps, enough of them would take the last of it, before the first unread result has had the time to rest.
 */
final class Admission {
    private static final long PAUSE_MILLISECONDS = 20;

    /** Memory that is held for longer than this is not about to be freed. */
    private static final int MAX_PAUSES = 250;

    private static final int FREE_DIVISOR = 16;

    private Admission() {}

    /** Done when the query may start. */
    static CompletableFuture<Void> of(QueryContext context) {
        CompletableFuture<Void> admitted = new CompletableFuture<>();
        check(context, admitted, 0);
        return admitted;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Each check completes the admission or schedules the next.
    private static void check(QueryContext context, CompletableFuture<Void> admitted, int pauses) {
        MemoryBudget memory = context.memory();
        long wanted = memory.limit() / FREE_DIVISOR;
        if (memory.free() >= wanted
                || memory.soonFreed() < wanted
                || pauses == MAX_PAUSES
                || context.cancellation().isCancelled()) {
            admitted.complete(null);
        } else {
            context.runtime()
                    .timer()
                    .schedule(() -> check(context, admitted, pauses + 1), PAUSE_MILLISECONDS, TimeUnit.MILLISECONDS);
        }
    }
}
