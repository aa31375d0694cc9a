package dev.gluejdbc.glue.listing;

import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.glue.scan.DataFile;
import dev.gluejdbc.glue.scan.Deferred;
import dev.gluejdbc.glue.scan.Samples;
import dev.gluejdbc.glue.scan.TableFiles;
import dev.gluejdbc.glue.scan.TableRead;
import dev.gluejdbc.glue.store.Page;
import dev.gluejdbc.glue.store.StoredFile;
import dev.gluejdbc.runtime.Cost;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.spi.Condition;
import dev.gluejdbc.spi.Estimate;
import dev.gluejdbc.spi.Reading;
import dev.gluejdbc.spi.Scan;
import dev.gluejdbc.spi.ScanRequest;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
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
    private final TableRead read;
    private int @Nullable [] kept;
    private volatile @Nullable CompletableFuture<Source<DataFile>> early;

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
        this.read = new TableRead(files, request, context);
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
    public void prepare() {
        read.announce();
    }

    @Override
    public void startEarly(Set<Integer> hinted) {
        if (read.knowsItsFiles(hinted)) {
            early = directories.thenApplyAsync(
                    all -> read.startEarly(list(all, wanted(all, List.of()), List.of(), Reading.ALL), hinted),
                    context.workers());
        }
    }

    @Override
    public Source<Source<Batch>> splits(List<Condition> hints) {
        return splits(hints, Reading.FORWARDS);
    }

    @Override
    public Source<Source<Batch>> splits(List<Condition> hints, Reading reading) {
        listings.beginScan();
        CompletableFuture<Source<DataFile>> started = reading == Reading.BACKWARDS ? null : early;
        return new Deferred<>(directories, all -> {
            int[] wanted = wanted(all, hints);
            context.meter().add(Cost.PARTITIONS, all.values().partitions().isPresent() ? wanted.length : 0);
            return started == null
                    ? read.splits(list(all, wanted, hints, reading), hints, reading)
                    : new Deferred<>(started, listed -> read.splits(listed, hints, reading));
        });
    }

    @Override
    public boolean isReversible() {
        return true;
    }

    @Override
    public OptionalInt partitions() {
        return context.await(directories).values().partitions();
    }

    private int[] wanted(Directories all, List<Condition> hints) {
        return all.values().prune(kept(all), hints);
    }

    private Source<DataFile> list(Directories all, int[] partitions, List<Condition> hints, Reading reading) {
        List<Directory> inOrder = Arrays.stream(partitions)
                .boxed()
                .sorted(all.values()::compare)
                .map(all::directory)
                .collect(Collectors.toCollection(ArrayList::new));
        if (reading == Reading.BACKWARDS) {
            Collections.reverse(inOrder);
        }
        List<Condition> tightening = hints.stream()
                .filter(hint -> hint.tightens() && files.keyFields().containsAll(hint.columns()))
                .toList();
        boolean limited = request.limit().isPresent() || !tightening.isEmpty();
        DirectoryFiles listed = new DirectoryFiles(inOrder, all, listings, limited, tightening, context);
        return reading == Reading.BACKWARDS ? new LastFileFirst(listed, context) : listed;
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
