package dev.gluejdbc.glue.scan;

import dev.gluejdbc.formats.ByteRange;
import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.formats.parquet.ParquetEstimates;
import dev.gluejdbc.formats.parquet.ParquetFooter;
import dev.gluejdbc.glue.fetch.Fetcher;
import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.spi.Estimate;
import dev.gluejdbc.spi.Field;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Finds Parquet footers: among the statement's samples, in the cache, or at the end of the file. */
public final class Footers {
    /** Enough for most footers, and hardly dearer than the eight bytes that give the length. */
    static final int TAIL_BYTES = 128 << 10;

    /** What the longer footers that are fetched at one time may take of the budget. Parsing them takes as much again. */
    private static final int BUDGET_SHARE = 16;

    private final Samples samples;
    private final Turns longFooters;
    private final Fetcher fetcher;
    private final QueryContext context;

    public Footers(Samples samples, QueryContext context) {
        this(samples, new Fetcher(context), context);
    }

    Footers(Samples samples, Fetcher fetcher, QueryContext context) {
        this.samples = samples;
        this.fetcher = fetcher;
        this.context = context;
        this.longFooters = new Turns(context.memory().limit() / BUDGET_SHARE, context.workers());
    }

    /** The footer, kept for the rest of the statement. */
    public CompletableFuture<ParquetFooter> sample(DataFile file) {
        return Futures.map(fetch(file), footer -> {
            if (samples.footers().putIfAbsent(file.stored(), footer) == null) {
                reservationFor(file).grow(footer.retainedBytes());
            }
            return footer;
        });
    }

    /**
     * Estimates a scan from at most four of its files.
     *
     * @param totalBytes of all the files, of which these are some
     */
    CompletableFuture<Estimate> estimate(List<DataFile> files, double totalBytes, List<Field> fields) {
        List<DataFile> sample = Samples.spread(files);
        double sampleBytes =
                sample.stream().mapToLong(file -> file.stored().size()).sum();
        CompletableFuture<List<ParquetFooter>> footers =
                Futures.all(sample.stream().map(this::sample).toList());
        return footers.thenApply(found -> found.isEmpty()
                ? Estimate.ofRows(0)
                : ParquetEstimates.of(
                        found,
                        fields,
                        found.stream().mapToLong(ParquetFooter::rows).sum() * totalBytes / sampleBytes));
    }

    CompletableFuture<ParquetFooter> fetch(DataFile file) {
        ParquetFooter known = known(file);
        return known != null
                ? CompletableFuture.completedFuture(known)
                : fetch(file, (int) Math.min(TAIL_BYTES, file.stored().size()));
    }

    /** The footer of a file whose end is already at hand. */
    ParquetFooter parse(DataFile file, ByteSlice tail) {
        ParquetFooter footer = known(file);
        if (footer == null) {
            try (Reservation memory = reservationFor(file)) {
                footer = ParquetFooter.parse(file.name(), file.stored().size(), tail, memory::grow);
            }
            fetcher.cache().put(file.store(), file.stored(), ParquetFooter.class, footer, footer.retainedBytes());
        }
        return footer;
    }

    private Reservation reservationFor(DataFile file) {
        return context.memory().reservation("the footer of " + file.name());
    }

    private @Nullable ParquetFooter known(DataFile file) {
        ParquetFooter sampled = samples.footers().get(file.stored());
        return sampled != null
                ? sampled
                : fetcher.cache().get(file.store(), file.stored(), ParquetFooter.class, ParquetFooter.class);
    }

    private CompletableFuture<ParquetFooter> fetch(DataFile file, int length) {
        long size = file.stored().size();
        Reservation memory = reservationFor(file);
        memory.grow(length);
        CompletableFuture<List<ByteSlice>> fetched = fetcher.fetch(
                        file.store(), file.stored(), List.of(new ByteRange(size - length, length)))
                .bytes();
        CompletableFuture<ParquetFooter> footer = Futures.chain(Futures.handOver(fetched, context.workers()), bytes -> {
            int needed = ParquetFooter.tailLength(file.stored().location().toString(), size, bytes.get(0));
            return needed > length
                    ? longFooters.run(needed, () -> fetch(file, needed))
                    : CompletableFuture.completedFuture(parse(file, bytes.get(0)));
        });
        Futures.onDone(footer, (result, failure) -> memory.close());
        return footer;
    }
}
