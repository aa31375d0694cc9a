package dev.gluejdbc.runtime;

import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The signal that a statement is over early. Any thread may give it, and the first reason stands. */
public final class Cancellation {
    private final CompletableFuture<QueryException> reason = new CompletableFuture<>();

    public void cancel(QueryException why) {
        reason.complete(why);
    }

    public boolean isCancelled() {
        return reason.isDone();
    }

    /** Only once it {@linkplain #isCancelled is cancelled}. */
    public QueryException reason() {
        return reason.join();
    }

    /** Throws the reason, if there is one. */
    public void check() {
        if (reason.isDone()) {
            throw reason.join();
        }
    }

    /** Runs work on this thread, so that each {@link Checkpoint} in it obeys this signal. */
    public <T> T govern(Supplier<T> work) {
        return Checkpoint.during(reason, work);
    }

    /** Runs the action, which must be quick, on the thread that cancels; at once if that has happened. */
    public void onCancel(Consumer<QueryException> action) {
        reason.thenAccept(action).exceptionally(ignored -> null).isDone();
    }

    /** Waits for the future or for cancellation. For the caller's thread: a worker never waits. */
    public <T> T await(CompletableFuture<T> future) {
        try {
            if (!future.isDone()) {
                CompletableFuture.anyOf(future, reason).get();
            }
            check();
            return future.get();
        } catch (ExecutionException failure) {
            check();
            throw QueryException.from(failure);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            cancel(new QueryException(SqlState.CANCELLED, "The statement's thread was interrupted.", interruption));
            throw reason.join();
        }
    }
}
