package dev.gluejdbc.glue.io;

import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.runtime.SharedRuntime;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * Catalog entries and listings, kept for statements that set {@code metadata_cache_seconds}. All connections share the
 * entries, so that a write through one is seen by the others; a key must therefore say whose view it is.
 */
public final class MetadataCache {
    public static final Setting<Integer> SECONDS = Setting.integer(
            "metadata_cache_seconds",
            "For how long catalog entries and file listings may be reused.",
            0,
            0,
            Integer.MAX_VALUE);

    /** Roughly the heap that one table, partition or listed file takes. */
    public static final long BYTES_PER_ITEM = 1024;

    private final WeighedCache entries;
    private final long maxAgeNanoseconds;

    private record Entry(Object value, long loadedAt) {}

    public MetadataCache(QueryContext context) {
        entries = entriesOf(context.runtime());
        maxAgeNanoseconds = TimeUnit.SECONDS.toNanos(context.setting(SECONDS));
    }

    /**
     * A recent enough result for this key, or a new one.
     *
     * @param items how many tables, partitions or files a result holds; one that holds none is not kept
     */
    @SuppressWarnings("unchecked") // A key determines the type of its value.
    public <T> CompletableFuture<T> get(Object key, ToIntFunction<T> items, Supplier<CompletableFuture<T>> loader) {
        if (maxAgeNanoseconds == 0) {
            return loader.get();
        }
        long now = System.nanoTime();
        if (entries.get(key) instanceof Entry entry && now - entry.loadedAt() < maxAgeNanoseconds) {
            return CompletableFuture.completedFuture((T) entry.value());
        }
        long generation = entries.generation();
        return Futures.map(loader.get(), value -> {
            int count = items.applyAsInt(value);
            if (count > 0) {
                entries.put(key, new Entry(value, now), count * BYTES_PER_ITEM, generation);
            }
            return value;
        });
    }

    /** Forgets everything, including what is still being loaded. */
    public static void invalidate(SharedRuntime runtime) {
        entriesOf(runtime).clear();
    }

    private static WeighedCache entriesOf(SharedRuntime runtime) {
        return WeighedCache.shared(runtime, "catalog entries and listings", 8);
    }
}
