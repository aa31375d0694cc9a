package dev.gluejdbc.glue.metastore;

import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.glue.io.MetadataCache;
import dev.gluejdbc.runtime.QueryContext;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** How a statement changes a {@link Metastore}. A request cannot be called back, so none outlives its statement. */
public final class Changes {
    private Changes() {}

    /** Sends the change unless the statement is cancelled, and then waits for its outcome even if it is. */
    public static <T> T make(Supplier<? extends CompletableFuture<? extends T>> change, QueryContext context) {
        context.cancellation().check();
        try {
            return Futures.result(change.get());
        } finally {
            MetadataCache.invalidate(context.runtime());
        }
    }

    /** See {@link Metastore#together}. */
    public static <T> T together(Metastore metastore, List<Path> files, Supplier<T> work, QueryContext context) {
        return make(() -> CompletableFuture.completedFuture(metastore.together(files, work)), context);
    }
}
