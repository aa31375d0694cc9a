package dev.gluejdbc.error;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where long work learns that its statement is over. The driver's threads know whom they are working for, so any loop
 * can call {@link #pass} without being handed anything. It belongs in each loop whose time a batch's size does not bound.
 */
public final class Checkpoint {
    private Checkpoint() {}

    /** Throws if the statement that this thread works for is cancelled. It costs about as much as a volatile read. */
    public static void pass() {
        if (Thread.currentThread() instanceof WatchedThread thread) {
            CompletableFuture<QueryException> reason = thread.reason;
            if (reason != null && reason.isDone()) {
                throw new Stop(reason.join());
            }
        }
    }

    /** Runs work that is to stop once the reason is there. Without one, or on a caller's own thread, nothing stops it. */
    public static <T extends @Nullable Object> T during(
            @Nullable CompletableFuture<QueryException> reason, Supplier<T> work) {
        if (!(Thread.currentThread() instanceof WatchedThread thread)) {
            return work.get();
        }
        CompletableFuture<QueryException> outer = thread.reason;
        thread.reason = reason;
        try {
            return work.get();
        } finally {
            thread.reason = outer;
        }
    }

    /** Runs work that must choose for itself where to stop, such as a commit or the cleaning up after one. */
    public static void suspendedFor(Runnable work) {
        during(null, () -> {
            work.run();
            return work;
        });
    }

    /** A thread on which checkpoints work. It inherits no thread-local values. */
    public static class WatchedThread extends Thread {
        private @Nullable CompletableFuture<QueryException> reason;

        protected WatchedThread(Runnable task, String name, long stackBytes) {
            super(null, task, name, stackBytes, /* inheritThreadLocals= */ false);
        }
    }

    /**
     * Carries the reason past code that takes a {@link QueryException} for a bad value, as TRY_CAST and constant folding
     * do. {@link QueryException#from} unwraps it.
     */
    static final class Stop extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Stop(QueryException reason) {
            super(reason.getMessage(), reason, /* enableSuppression= */ false, /* writableStackTrace= */ false);
        }
    }
}
