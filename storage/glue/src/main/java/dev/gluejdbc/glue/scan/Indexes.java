package dev.gluejdbc.glue.scan;

import dev.gluejdbc.formats.ByteRange;
import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.formats.parquet.IndexSearch;
import dev.gluejdbc.formats.parquet.ParquetFooter;
import dev.gluejdbc.formats.parquet.RowGroupRead;
import dev.gluejdbc.glue.fetch.Fetcher;
import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.runtime.Optimization;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.runtime.ScanLimit;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/** Makes one scan's {@link IndexSearch}es, where they may spare far more than they cost and for as long as they do. */
final class Indexes {
    /** Fetching less than this of a file takes no longer than the search's round trip. */
    private static final int MIN_WANTED_BYTES = 2 << 20;

    /** The most that a search may fetch, of what it could spare. */
    private static final double SHARE = 0.25;

    /** After so many files in a row in which nothing was gained, only one in so many is searched. */
    private static final int PATIENCE = 16;

    /** What the searches under way may hold together. */
    private static final int BUDGET_SHARE = 16;

    private final Fetcher fetcher;
    private final QueryContext context;
    private final Set<Optimization> disabled;
    private final Turns turns;
    private final AtomicLong filesSinceGain = new AtomicLong();
    private final AtomicLong passedOver = new AtomicLong();

    Indexes(Fetcher fetcher, QueryContext context) {
        this.fetcher = fetcher;
        this.context = context;
        this.disabled = context.setting(Optimization.DISABLED);
        this.turns = new Turns(context.memory().limit() / BUDGET_SHARE, context.workers());
    }

    /** What is left of the row groups. */
    CompletableFuture<List<RowGroupRead>> narrow(DataFile file, ParquetFooter footer, List<RowGroupRead> groups) {
        long wanted = bytesOf(groups);
        if (wanted < MIN_WANTED_BYTES
                || (filesSinceGain.get() >= PATIENCE && passedOver.incrementAndGet() % PATIENCE != 0)) {
            return CompletableFuture.completedFuture(groups);
        }
        IndexSearch search = new IndexSearch(footer, groups, SHARE, optimization -> !disabled.contains(optimization));
        long held = ByteRange.bytesOf(search.ranges());
        long cost = Fetcher.bytesSent(file.store(), search.ranges());
        boolean isAffordable = held <= context.memory().limit() / BUDGET_SHARE
                && (!file.store().isRemote() || cost <= SHARE * (double) new ScanLimit(context).left());
        if (held == 0 || cost > SHARE * (double) wanted || !isAffordable) {
            return CompletableFuture.completedFuture(groups);
        }
        if (fetcher.isEarly()) {
            // The search is left to the scan, and until then nothing is known to be wanted.
            groups.forEach(RowGroupRead::forget);
            return CompletableFuture.completedFuture(List.of());
        }
        return Futures.map(turns.run(held, () -> search(file, search, held)), left -> {
            boolean gained = bytesOf(left) + cost < wanted;
            filesSinceGain.updateAndGet(files -> gained ? 0 : files + 1);
            return left;
        });
    }

    private CompletableFuture<List<RowGroupRead>> search(DataFile file, IndexSearch search, long bytes) {
        Reservation memory = context.memory().reservation("the indexes of " + file.name());
        memory.grow(bytes);
        CompletableFuture<List<ByteSlice>> fetched =
                fetcher.fetch(file.store(), file.stored(), search.ranges()).bytes();
        CompletableFuture<List<RowGroupRead>> left =
                Futures.map(Futures.handOver(fetched, context.workers()), search::apply);
        Futures.onDone(left, (result, failure) -> memory.close());
        return left;
    }

    private static long bytesOf(List<RowGroupRead> groups) {
        return groups.stream()
                .mapToLong(group -> ByteRange.bytesOf(group.ranges()))
                .sum();
    }
}
