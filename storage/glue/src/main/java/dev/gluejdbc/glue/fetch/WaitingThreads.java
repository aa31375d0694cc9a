package dev.gluejdbc.glue.fetch;

import dev.gluejdbc.runtime.SharedRuntime;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The threads for parsers and decompressors that may have to wait for their input. A task does a bounded amount of work
 * and waits only for the store, never for the reader of its result, so an unread result holds no thread.
 *
 * <p>Each scan bounds its own tasks. A bound on all of them would let the scans of a stalled server hold up the others.
 */
public final class WaitingThreads implements AutoCloseable {

    private static final int IDLE_SECONDS = 10;

    /** Parsers descend into nested values by recursion. */
    private static final long STACK_BYTES = 16 << 20;

    private final ThreadPoolExecutor pool;

    private WaitingThreads() {
        pool = new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                SharedRuntime.daemons("stream", STACK_BYTES),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    public static Executor of(SharedRuntime runtime) {
        return runtime.shared(WaitingThreads.class, WaitingThreads.class, WaitingThreads::new).pool;
    }

    @Override
    public void close() {
        pool.shutdown();
    }
}
