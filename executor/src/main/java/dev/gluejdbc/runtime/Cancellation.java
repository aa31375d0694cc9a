package dev.gluejdbc.runtime;

import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The signal that a statement is over early. Any thread may give it, and the first reason stands. */
public final class Cancellation {
    private final CompletableFuture<QueryException> reason = new CompletableFuture<>();
    private final CompletableFuture<QueryException> actions = new CompletableFuture<>();
    private final Set<Cancellation> children = ConcurrentHashMap.newKeySet();

    /** A signal that this one gives too, and that can also be given alone. */
    public Cancellation child() {
        Cancellation child = new Cancellation();
        children.add(child);
        child.onCancel(why -> children.remove(child));
        if (isCancelled()) {
            child.cancel(reason());
        }
        return child;
    }

    /** Not by recursion, since children nest as deeply as queries do and the caller's stack may be small. */
    public void cancel(QueryException why) {
        List<Cancellation> reached = new ArrayList<>();
        Queue<Cancellation> pending = new ArrayDeque<>(List.of(this));
        for (Cancellation next = pending.poll(); next != null; next = pending.poll()) {
            if (next.reason.complete(why)) {
                reached.add(next);
                pending.addAll(next.children);
            }
        }
        // Last, so that the failure of a request which an action abandons cannot become a child's reason.
        reached.forEach(signal -> signal.actions.complete(why));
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
    public <T extends @Nullable Object> T govern(Supplier<T> work) {
        return Checkpoint.during(reason, work);
    }

    /** Runs the action, which must be quick, on the thread that cancels; at once if that has happened. */
    public void onCancel(Consumer<QueryException> action) {
        actions.thenAccept(action).exceptionally(ignored -> null).isDone();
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
