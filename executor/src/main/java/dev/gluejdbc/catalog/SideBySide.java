package dev.gluejdbc.catalog;

import dev.gluejdbc.runtime.QueryContext;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Makes many calls to a catalog at once. Each waits for a round trip, which the engine's workers must not. */
final class SideBySide {
    /** More would only be throttled: Glue's rate is shared by the whole account. */
    private static final int CALLS_AT_ONCE = 8;

    private SideBySide() {}

    /** The results, in the order of the items. After a failure no further call starts. */
    static <T, R> List<R> map(List<T> items, Function<T, R> call, QueryContext context) {
        if (items.size() <= 1) {
            return items.stream().map(call).toList();
        }
        ExecutorService threads = Executors.newFixedThreadPool(CALLS_AT_ONCE, SideBySide::thread);
        List<CompletableFuture<R>> calls = items.stream()
                .map(item -> CompletableFuture.supplyAsync(() -> call.apply(item), threads))
                .toList();
        try {
            return calls.stream().map(context::await).toList();
        } finally {
            calls.forEach(pending -> pending.cancel(false));
            // No interrupt: a thread that waits takes one as the cancellation of its whole statement.
            threads.shutdown();
        }
    }

    private static Thread thread(Runnable task) {
        Thread thread = new Thread(task, "glue-jdbc-listing");
        thread.setDaemon(true);
        return thread;
    }
}
