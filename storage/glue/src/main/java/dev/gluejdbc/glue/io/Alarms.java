package dev.gluejdbc.glue.io;

import dev.gluejdbc.runtime.SharedRuntime;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Pauses and deadlines, with no thread waiting. */
public record Alarms(ScheduledExecutorService timer) {
    public static Alarms of(SharedRuntime runtime) {
        return new Alarms(runtime.timer());
    }

    /** Completes after the pause. */
    public CompletableFuture<Void> after(Duration pause) {
        CompletableFuture<Void> elapsed = new CompletableFuture<>();
        return Futures.cancelling(
                timer.schedule(() -> elapsed.complete(null), pause.toMillis(), TimeUnit.MILLISECONDS), elapsed);
    }

    /** Returns the future, which now fails if it is not done in time. */
    public <T> CompletableFuture<T> within(
            Duration limit, CompletableFuture<T> future, Supplier<? extends Exception> failure) {
        Future<?> alarm = timer.schedule(
                () -> future.completeExceptionally(failure.get()), limit.toMillis(), TimeUnit.MILLISECONDS);
        Futures.onDone(future, (result, thrown) -> alarm.cancel(false));
        return future;
    }
}
