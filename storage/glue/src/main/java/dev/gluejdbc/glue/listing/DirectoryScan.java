package dev.gluejdbc.glue.listing;

import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.glue.scan.DataFile;
import dev.gluejdbc.glue.scan.Deferred;
import dev.gluejdbc.glue.scan.Samples;
import dev.gluejdbc.glue.scan.TableFiles;
import dev.gluejdbc.glue.store.Page;
import dev.gluejdbc.glue.store.StoredFile;
import dev.gluejdbc.runtime.Cost;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.spi.Condition;
import dev.gluejdbc.spi.Estimate;
import dev.gluejdbc.spi.Scan;
import dev.gluejdbc.spi.ScanRequest;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A scan of the files in a table's directories, of which the conditions prune as many as they can before any is listed. */
public final class DirectoryScan implements Scan {
    public static final Setting<Integer> LISTING_THRESHOLD = Setting.integer(
            "hive_partition_listing_threshold",
            "From how many partitions on a scan lists their common directory once, instead of each.",
            10,
            0,
            Integer.MAX_VALUE);

    /** A sampled directory that fills its first page is taken to have this many. */
    private static final int GUESSED_PAGES = 4;

    private final CompletableFuture<? extends Directories> directories;
    private final TableFiles files;
    private final ScanRequest request;
    private final QueryContext context;
    private final Listings listings;
    private int @Nullable [] kept;

    public DirectoryScan(
            CompletableFuture<? extends Directories> directories,
            TableFiles files,
            ScanRequest request,
            QueryContext context) {
        this.directories = directories;
        this.files = files;
        this.request = request;
        this.context = context;
        this.listings = new Listings(files.samples(), context);
    }

    @Override
    public boolean appliesConditions() {
        return true;
    }

    @Override
    public Map<String, String> explain() {
        Directories all = context.await(directories);
        return all.values().explain(kept(all), request.conditions());
    }

    @Override
    public CompletableFuture<Estimate> estimate(boolean maySample) {
        return directories.thenCompose(all -> {
            int[] partitions = kept(all);
            CompletableFuture<Estimate> ofFiles = maySample
                    ? Samples.orGuess(() -> sample(all, partitions), partitions.length)
                    : CompletableFuture.completedFuture(Samples.guess(partitions.length));
            return ofFiles.thenApply(estimate -> all.values().complete(estimate, partitions, request.conditions()));
        });
    }

    @Override
    public Source<Source<Batch>> splits(List<Condition> hints) {
        return read(hints, /* readsAll= */ false);
    }

    @Override
    public Source<Source<Batch>> allSplits(List<Condition> hints) {
        return read(hints, /* readsAll= */ true);
    }

    @Override
    public OptionalInt partitions() {
        return context.await(directories).values().partitions();
    }

    private Source<Source<Batch>> read(List<Condition> hints, boolean readsAll) {
        return new Deferred<>(directories, all -> {
            List<Directory> wanted = Arrays.stream(all.values().prune(kept(all), hints))
                    .boxed()
                    .sorted(all.values()::compare)
                    .map(all::directory)
                    .toList();
            context.meter().add(Cost.PARTITIONS, all.values().partitions().isPresent() ? wanted.size() : 0);
            return files.read(
                    new DirectoryFiles(wanted, all, listings, request.limit().isPresent(), context),
                    request,
                    hints,
                    readsAll,
                    context);
        });
    }

    private synchronized int[] kept(Directories all) {
        if (kept == null) {
            kept = all.kept(request.conditions());
        }
        return kept;
    }

    private CompletableFuture<Estimate> sample(Directories all, int[] partitions) {
        List<Integer> inOrder =
                Arrays.stream(partitions).boxed().sorted(all.values()::compare).toList();
        List<Directory> sample =
                Samples.spread(inOrder).stream().map(all::directory).toList();
        CompletableFuture<List<Page>> listed =
                Futures.all(sample.stream().map(listings::sample).toList());
        CompletableFuture<Estimate> estimate = Futures.chain(Futures.handOver(listed, context.workers()), pages -> {
            List<DataFile> found = new ArrayList<>();
            double bytes = 0;
            for (int index = 0; index < sample.size(); index++) {
                Directory directory = sample.get(index);
                Page page = pages.get(index);
                for (StoredFile file : all.layout().dataOf(directory.location(), page.files())) {
                    found.add(directory.file(file));
                    bytes += (double) file.size() * (page.next().isPresent() ? GUESSED_PAGES : 1);
                }
            }
            return files.estimate(found, bytes * partitions.length / Math.max(1, sample.size()), context);
        });
        context.cancellation().onCancel(reason -> estimate.cancel(true));
        return estimate;
    }
}
