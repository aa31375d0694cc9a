package dev.gluejdbc.session;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.memory.WorkingMemory;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.SharedRuntime;
import dev.gluejdbc.runtime.TaskReservation;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * The threads that parse, plan and write. Trees are walked by recursion, and the caller's
 * stack may be small or nearly spent, so that work moves to a stack whose size we know.
 */
final class StatementThreads implements AutoCloseable {
    /** Address space; only the part that is used takes memory. */
    private static final long STACK_BYTES = 32 << 20;

    private final ExecutorService runners =
            Executors.newCachedThreadPool(SharedRuntime.daemons("statement", STACK_BYTES));

    /**
     * Runs the work and waits for its end. An interrupt cancels it and still waits, so that a write has removed its
     * files by the time its failure is reported.
     */
    <T> T call(QueryContext context, Supplier<T> work) {
        Cancellation cancellation = context.cancellation();
        CompletableFuture<T> result = CompletableFuture.supplyAsync(
                () -> {
                    try (TaskReservation reservation = context.newTaskReservation()) {
                        return cancellation.govern(() -> new WorkingMemory(reservation::resize).during(work));
                    }
                },
                runners);
        CompletableFuture<?> ended = result.handle((value, failure) -> true);
        try {
            ended.get();
        } catch (InterruptedException | ExecutionException interruption) {
            cancellation.cancel(
                    new QueryException(SqlState.CANCELLED, "The statement's thread was interrupted.", interruption));
            Thread.currentThread().interrupt();
        }
        try {
            return result.join();
        } catch (RuntimeException failure) {
            throw QueryException.from(failure);
        }
    }

    @Override
    public void close() {
        runners.shutdown();
    }
}
