package dev.gluejdbc.glue.scan;

import dev.gluejdbc.glue.fetch.Fetcher;
import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.glue.store.StoredFile;
import dev.gluejdbc.runtime.ScanLimit;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Finds out early that a scan will exceed {@code max_scan_bytes}.
 *
 * <p>It only adds up the sizes of the listed files until those are over the limit. From then on it counts the bytes that
 * are <em>certain</em> to be fetched: all of a file that is read whole, and of any other the ranges that its footer
 * shows, less what is at hand of each. Only these refuse a statement. A projection from the footers seen so far
 * decides no more than whether to see the other footers before any data is fetched.
 */
final class Forecast {
    private final FormatReaders readers;
    private final ScanLimit limit;
    private final Fetcher fetcher;
    private final Certainty certainty;
    private long left;
    private long listedBytes;
    private volatile boolean counting;
    private Map<StoredFile, Long> cached = Map.of();
    private long certainBytes;

    /** The size of the files that are read in part, before and after their footers have arrived. */
    private long unplannedBytes;

    private long plannedBytes;
    private long wantedOfPlanned;

    /** Which of its files a scan is certain to read. */
    enum Certainty {
        /** It may stop early, or skip any file. */
        NONE,
        /** A hint that tightens may yet spare the parts of the others. */
        WHOLE_FILES,
        ALL
    }

    Forecast(FormatReaders readers, ScanLimit limit, Fetcher fetcher, Certainty certainty) {
        this.readers = readers;
        this.limit = limit;
        this.fetcher = fetcher;
        this.certainty = certainty;
        this.left = limit.left();
    }

    /** {@code unplanned} has this file and all that were listed before it and have not been given to {@link #plan}. */
    void noteListed(DataFile file, Collection<DataFile> unplanned) {
        if (counting) {
            count(file);
        } else if (certainty != Certainty.NONE && file.store().isRemote()) {
            listedBytes += file.stored().size();
            if (listedBytes > left) {
                startCounting(fetcher.bytesAtHand());
                unplanned.forEach(this::count);
            }
        }
    }

    /** As {@link FormatReaders#plan}. */
    CompletableFuture<List<Piece>> plan(DataFile file) {
        check();
        if (!counting || certainty != Certainty.ALL || !file.store().isRemote() || readers.readsWhole(file)) {
            return readers.plan(file);
        }
        return Futures.map(readers.plan(file), pieces -> {
            countPlanned(
                    file,
                    pieces.stream()
                            .mapToLong(piece -> piece.bytes() + piece.laterBytes())
                            .sum());
            return pieces;
        });
    }

    /** Throws if the limit is certain to be exceeded. */
    synchronized void check() {
        if (isCertain()) {
            throw limit.exceededBy(certainBytes - left);
        }
    }

    synchronized boolean isCertain() {
        return counting && certainBytes > left;
    }

    synchronized boolean isLikely() {
        double share = plannedBytes == 0 ? 1 : (double) wantedOfPlanned / plannedBytes;
        return counting && certainBytes + share * unplannedBytes > left;
    }

    private synchronized void startCounting(Map<StoredFile, Long> inCache) {
        cached = inCache;
        left = limit.left();
        counting = true;
    }

    private synchronized void count(DataFile file) {
        if (!file.store().isRemote()) {
            return;
        }
        if (readers.readsWhole(file)) {
            certainBytes += notCached(file, file.stored().size());
        } else if (certainty == Certainty.ALL) {
            unplannedBytes += file.stored().size();
        }
    }

    private synchronized void countPlanned(DataFile file, long wanted) {
        long fetched = notCached(file, wanted);
        certainBytes += fetched;
        wantedOfPlanned += fetched;
        plannedBytes += file.stored().size();
        unplannedBytes -= file.stored().size();
    }

    private long notCached(DataFile file, long wanted) {
        return Math.max(0, wanted - cached.getOrDefault(file.stored(), 0L));
    }
}
