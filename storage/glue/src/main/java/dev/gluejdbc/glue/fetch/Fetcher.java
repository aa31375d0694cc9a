package dev.gluejdbc.glue.fetch;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.ByteRange;
import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.glue.io.MetadataCache;
import dev.gluejdbc.glue.store.ObjectStore;
import dev.gluejdbc.glue.store.Slice;
import dev.gluejdbc.glue.store.StoredFile;
import dev.gluejdbc.runtime.Cost;
import dev.gluejdbc.runtime.Meter;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.ScanLimit;
import dev.gluejdbc.runtime.SharedRuntime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Gets ranges of files, from the cache or in as few requests as pays. */
public final class Fetcher implements AutoCloseable {
    private final FileCache cache;
    private final SharedRuntime runtime;
    private final ArrayPool arrays;
    private final Meter meter;
    private final ScanLimit limit;

    /**
     * Bytes on their way.
     *
     * @param bytes one slice for each range
     */
    public record Fetch(CompletableFuture<List<ByteSlice>> bytes, int requests, List<byte[]> reusable) {}

    public Fetcher(QueryContext context) {
        cache = new FileCache(context);
        runtime = context.runtime();
        meter = context.meter();
        limit = new ScanLimit(context);
        arrays = new ArrayPool(context.memory());
    }

    public FileCache cache() {
        return cache;
    }

    /** The caller has reserved the memory. */
    public Fetch fetch(ObjectStore store, StoredFile file, List<ByteRange> ranges) {
        boolean caching = cache.keeps(store, file);
        List<ByteSlice> result = new ArrayList<>();
        List<Slice> missing = new ArrayList<>();
        for (ByteRange range : ranges) {
            byte[] array = cache.get(store, file, range, byte[].class);
            if (array == null) {
                array = caching ? new byte[range.length()] : arrays.take(range.length());
                missing.add(new Slice(range.offset(), range.length(), array, 0));
            } else {
                meter.add(Cost.CACHED_BYTES, range.length());
            }
            result.add(new ByteSlice(array, 0, range.length()));
        }
        List<List<Slice>> requests =
                store.isRemote() ? Requests.of(missing) : missing.isEmpty() ? List.of() : List.of(missing);
        CompletableFuture<List<Void>> filled = send(store, file, requests);
        Futures.onFailure(filled, this::distrustListings);
        CompletableFuture<List<ByteSlice>> bytes = Futures.map(filled, done -> {
            missing.forEach(slice -> cache.put(
                    store, file, new ByteRange(slice.offset(), slice.length()), slice.target(), slice.length()));
            return result;
        });
        return new Fetch(
                bytes,
                requests.size(),
                caching ? List.of() : missing.stream().map(Slice::target).toList());
    }

    /** Sends all the requests, or none if that would exceed the limit. */
    private CompletableFuture<List<Void>> send(ObjectStore store, StoredFile file, List<List<Slice>> requests) {
        long billed = store.isRemote()
                ? requests.stream().mapToLong(Requests::bytesOf).sum()
                : 0;
        if (billed > 0 && !limit.tryOrder(billed)) {
            return CompletableFuture.failedFuture(limit.exceededBy(billed - limit.left()));
        }
        return Futures.all(requests.stream()
                .map(request -> billed > 0
                        ? readOrdered(store, file, request)
                        : store.chargedTo(meter).read(file, request))
                .toList());
    }

    private CompletableFuture<Void> readOrdered(ObjectStore store, StoredFile file, List<Slice> request) {
        long ordered = Requests.bytesOf(request);
        Meter own = meter.part();
        CompletableFuture<Void> read = store.chargedTo(own).read(file, request);
        // The reader learns of the end only after the order is settled. A copy, so that cancelling cannot skip that.
        CompletableFuture<Void> settled = read.whenComplete(
                (done, failure) -> limit.settle(ordered, Math.max(own.get(Cost.BYTES), failure == null ? ordered : 0)));
        return Futures.cancelling(read, settled.copy());
    }

    /** Whether so many bytes of a file would exceed {@code max_scan_bytes}. They are free if their first range is cached. */
    public boolean exceedsLimit(ObjectStore store, StoredFile file, ByteRange first, long bytes) {
        return store.isRemote() && bytes > limit.left() && cache.get(store, file, first, byte[].class) == null;
    }

    /** Takes back the arrays, which nobody may read from now on. */
    public void recycle(Fetch fetch) {
        // A network thread may still be writing to the arrays of a fetch that has not succeeded.
        if (fetch.bytes().isDone() && !fetch.bytes().isCompletedExceptionally()) {
            fetch.reusable().forEach(arrays::giveBack);
        }
    }

    /** Otherwise running the statement again would meet the same outdated listing. */
    private void distrustListings(Throwable failure) {
        if (QueryException.from(failure).state() == SqlState.CONCURRENT_CHANGE) {
            MetadataCache.invalidate(runtime);
        }
    }

    @Override
    public void close() {
        arrays.close();
    }
}
