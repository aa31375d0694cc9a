package dev.gluejdbc.session;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.Cancellation;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * The threads that parse, plan and write, and the one that keeps time. Trees are walked by recursion, and the caller's
 * stack may be small or nearly spent, so that work moves to a stack whose size we know.
 */
final class StatementThreads implements AutoCloseable {
    /** Address space; only the part that is used takes memory. */
    private static final long STACK_BYTES = 32 << 20;

    private static final long IDLE_SECONDS = 60;

    private final ExecutorService runners =
            Executors.newCachedThreadPool(task -> thread(task, "glue-jdbc-statement", STACK_BYTES));
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
            1, task -> thread(task, "glue-jdbc-timer", 0), new ThreadPoolExecutor.DiscardPolicy());

    StatementThreads() {
        timer.setRemoveOnCancelPolicy(true);
        timer.setKeepAliveTime(IDLE_SECONDS, TimeUnit.SECONDS);
        timer.allowCoreThreadTimeOut(true);
    }

    /**
     * Runs the work and waits for its end. An interrupt cancels it and still waits, so that a write has removed its
     * files by the time its failure is reported.
     */
    <T> T call(Cancellation cancellation, Supplier<T> work) {
        CompletableFuture<T> result = CompletableFuture.supplyAsync(work, runners);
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

    Future<?> schedule(Runnable action, Duration delay) {
        return timer.schedule(action, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    @Override
    public void close() {
        runners.shutdown();
        timer.shutdownNow();
    }

    private static Thread thread(Runnable task, String name, long stackBytes) {
        Thread thread = new Thread(null, task, name, stackBytes, false);
        thread.setDaemon(true);
        // Libraries find their parts through this loader, and the caller's may not see the driver.
        thread.setContextClassLoader(StatementThreads.class.getClassLoader());
        return thread;
    }
}
