package dev.gluejdbc.glue.listing;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.glue.store.ObjectStore;
import dev.gluejdbc.glue.store.Page;
import dev.gluejdbc.glue.store.StoredFile;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Reservation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * One recursive listing that serves many partitions, from the deepest directory that holds them all. It gives way to a
 * listing for each if it turns out to be mostly about others: thirty days of a ten-year log must not list ten years.
 *
 * <p>Stores differ in the order of their keys, but all keep those of one directory together. So a partition is handed
 * on as soon as the listing has left it, and its files are fetched while the later pages are.
 */
final class SharedListing implements AutoCloseable {
    private static final int KEYS_PER_PAGE = 1000;

    /** Pages come one after the other and are large, while small listings run side by side. */
    private static final int LISTINGS_WORTH_A_PAGE = 50;

    /** It does not wait for the scan, so it holds all its files at once. Listings of single directories do wait. */
    private static final int BUDGET_SHARE = 8;

    /** S3's directory buckets are the exception: they list in no order at all. */
    private static final String UNORDERED_BUCKET_SUFFIX = "--x-s3";

    private final ObjectStore store;
    private final Location top;
    private final Layout layout;
    private final Listings listings;
    private final Executor workers;
    private final Reservation memory;
    private final long maxBytes;

    /** Each ends with the directory's files, or empty if it has to be listed by itself. */
    private final Map<Location, CompletableFuture<Optional<Page>>> results = new HashMap<>();

    /** Each directory's place in the order of the scan. */
    private final Map<Location, Integer> places = new HashMap<>();

    private final Map<Location, List<StoredFile>> unfinished = new HashMap<>();

    /** Files that a location names. One is data only if nothing lies below it, which is known when the listing ends. */
    private final Map<Location, List<StoredFile>> named = new HashMap<>();

    private final AtomicBoolean started = new AtomicBoolean();
    private final CompletableFuture<Void> running = new CompletableFuture<>();
    private long pages;
    private long keys;
    private long usefulKeys;

    private SharedListing(
            List<Directory> served, Location top, Layout layout, Listings listings, QueryContext context) {
        this.store = served.get(0).store();
        this.top = top;
        this.layout = layout;
        this.listings = listings;
        this.workers = context.workers();
        this.memory = context.memory().reservation("the listing of " + top);
        this.maxBytes = context.memory().limit() / BUDGET_SHARE;
        served.forEach(directory -> results.put(directory.location(), new CompletableFuture<>()));
        served.forEach(directory -> places.putIfAbsent(directory.location(), places.size()));
        Futures.onFailure(
                running, failure -> results.values().forEach(result -> result.completeExceptionally(failure)));
    }

    /** Empty if each directory is better listed by itself. Nothing is requested yet. */
    static Optional<SharedListing> of(
            List<Directory> directories, Layout layout, Listings listings, QueryContext context) {
        List<Directory> served = directories.stream()
                .filter(directory ->
                        directory.store().isRemote() && directory.location().isBelow(layout.root()))
                .toList();
        if (served.size() < Math.max(2, context.setting(DirectoryScan.LISTING_THRESHOLD))) {
            return Optional.empty();
        }
        Location top = commonAncestor(served);
        long fewestKeys = layout.directories().stream()
                .filter(directory -> directory.isBelow(top))
                .count();
        boolean hopeless =
                fewestKeys > KEYS_PER_PAGE && fewestKeys * LISTINGS_WORTH_A_PAGE / KEYS_PER_PAGE > served.size();
        return hopeless ? Optional.empty() : Optional.of(new SharedListing(served, top, layout, listings, context));
    }

    private static Location commonAncestor(List<Directory> directories) {
        Location top = directories.get(0).location();
        for (Directory directory : directories) {
            while (!directory.location().equals(top) && !directory.location().isBelow(top)) {
                top = top.parent().orElseThrow();
            }
        }
        return top;
    }

    /** The directory's files, or empty if the caller has to list it. The first call for one of ours starts the listing. */
    CompletableFuture<Optional<Page>> filesOf(Location directory) {
        CompletableFuture<Optional<Page>> result = results.get(directory);
        if (result == null) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        if (started.compareAndSet(false, true)) {
            acceptWhenDone(request(Optional.empty()));
        }
        return result;
    }

    private CompletableFuture<Page> request(Optional<String> token) {
        CompletableFuture<Page> page = listings.page(store, top, token);
        Futures.onFailure(running, failure -> page.cancel(true));
        return page;
    }

    /** Called last by the previous page's turn, so that no two turns overlap. */
    private void acceptWhenDone(CompletableFuture<Page> page) {
        Futures.onFailure(page.thenAcceptAsync(this::accept, workers), this::fail);
    }

    /** A policy may allow listing the partitions and not their parent. */
    private void fail(Throwable failure) {
        if (pages == 0 && QueryException.from(failure).state() == SqlState.ACCESS_DENIED) {
            giveWay();
        } else {
            running.completeExceptionally(failure);
        }
    }

    private void accept(Page page) {
        if (running.isDone()) {
            return;
        }
        pages++;
        keys += page.files().size();
        page.files().forEach(file -> layout.ownerOf(file).ifPresent(owner -> add(owner, file)));
        memory.resize(usefulKeys * StoredFile.HEAP_BYTES);
        if (page.next().isEmpty()) {
            finishAll(results.keySet().stream());
            return;
        }

        if (!page.files().isEmpty() && !top.bucket().endsWith(UNORDERED_BUCKET_SUFFIX)) {
            Location reached = page.files().get(page.files().size() - 1).location();
            finishAll(unfinished.keySet().stream().filter(directory -> !reached.isBelow(directory)));
        }
        boolean wasteful = 2 * usefulKeys < keys && pages * LISTINGS_WORTH_A_PAGE >= results.size();
        if (wasteful || memory.bytes() > maxBytes) {
            giveWay();
        } else {
            acceptWhenDone(request(page.next()));
        }
    }

    private void add(Location owner, StoredFile file) {
        CompletableFuture<Optional<Page>> result = results.get(owner);
        if (result == null) {
            return;
        }
        if (owner.equals(file.location())) {
            usefulKeys++;
            named.put(owner, List.of(file));
            return;
        }
        if (result.isDone()) {
            throw new QueryException(
                    SqlState.IO_ERROR,
                    "The server listed %s apart from the rest of its directory. Raise %s above the number of partitions."
                            .formatted(file.location(), DirectoryScan.LISTING_THRESHOLD.name()));
        }

        usefulKeys++;
        unfinished.computeIfAbsent(owner, directory -> new ArrayList<>()).add(file);
    }

    /** The scan waits for the earliest, so that one is last: the scan then sees all that the page has shown at once. */
    private void finishAll(Stream<Location> directories) {
        directories
                .sorted(Comparator.<Location, Integer>comparing(places::get).reversed())
                .toList()
                .forEach(this::finish);
    }

    private void finish(Location directory) {
        List<StoredFile> files =
                Objects.requireNonNullElse(unfinished.remove(directory), named.getOrDefault(directory, List.of()));
        Objects.requireNonNull(results.get(directory)).complete(Optional.of(new Page(files, Optional.empty())));
    }

    private void giveWay() {
        results.values().forEach(result -> result.complete(Optional.empty()));
    }

    @Override
    public void close() {
        running.cancel(true);
        memory.close();
    }
}
