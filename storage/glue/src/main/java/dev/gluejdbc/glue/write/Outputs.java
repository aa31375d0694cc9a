package dev.gluejdbc.glue.write;

import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.glue.store.ObjectStore;
import dev.gluejdbc.glue.store.Upload;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.runtime.Settings;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The files that one statement writes. It keeps as many runs of rows with the workers as the threads and the memory
 * allow, and takes their bytes back in order. Only the statement's thread waits.
 */
public final class Outputs {

    private static final int RUN_SHARE = 8;
    private static final int ALL_RUNS_SHARE = 3;

    private final Uploads uploads;
    private final QueryContext context;
    private final Reservation memory;
    private final int maxRuns;
    private final Deque<Run> runs = new ArrayDeque<>();
    private final Set<String> truncated = new ConcurrentSkipListSet<>();

    private record Run(CompletableFuture<ByteQueue> encoded, long reserved, Consumer<ByteQueue> receiver) {}

    public Outputs(ObjectStore store, QueryContext context) {
        this.uploads = new Uploads(store, context);
        this.context = context;
        this.memory = context.memory().reservation("encoding rows");
        this.maxRuns = context.setting(Settings.THREADS) + 1;
    }

    public Uploads uploads() {
        return uploads;
    }

    public OutputFile open(OutputFormat format, Upload upload) {
        return new OutputFile(format, upload, this);
    }

    /** Waits until every file that has been finished is stored. */
    public void awaitAll() {
        awaitRuns();
        uploads.awaitAll();
    }

    /** Finishes a file that takes another's place; see {@link Uploads#awaitReplacement}. */
    public void replaceWith(OutputFile file) {
        file.finishLast();
        awaitRuns();
        uploads.awaitReplacement();
    }

    private void awaitRuns() {
        while (!runs.isEmpty()) {
            awaitOldest();
        }
    }

    /** See {@link Uploads#discardAll}. Runs that are still with the workers touch only memory. */
    public void discardAll() {
        runs.clear();
        memory.close();
        uploads.discardAll();
    }

    public List<String> warnings() {
        Stream<String> lostDigits = truncated.isEmpty()
                ? Stream.empty()
                : Stream.of("Avro holds timestamps in milliseconds, so finer digits were dropped from %s."
                        .formatted(String.join(", ", truncated)));
        return Stream.concat(lostDigits, uploads.warnings()).toList();
    }

    /** As {@link #reserve} counts them. */
    long maxRunBytes(OutputFormat format) {
        return Math.min(2 * format.runBytes(), context.memory().limit() / RUN_SHARE);
    }

    /** Makes room for rows of this size and for what they are encoded into, and returns how much that is. */
    long reserve(long rowBytes) {
        long bytes = 2 * rowBytes;
        while (!runs.isEmpty()
                && (runs.getFirst().encoded().isDone()
                        || memory.bytes() + bytes > context.memory().limit() / ALL_RUNS_SHARE)) {
            awaitOldest();
        }
        memory.grow(bytes);
        return bytes;
    }

    Reservation reservation(Location file) {
        return context.memory().reservation("writing " + file);
    }

    Executor workers() {
        return context.workers();
    }

    void expect(CompletableFuture<ByteQueue> encoded, long reserved, Consumer<ByteQueue> receiver) {
        runs.add(new Run(encoded, reserved, receiver));
        while (runs.size() >= maxRuns) {
            awaitOldest();
        }
    }

    void noteTruncated(List<String> columns) {
        truncated.addAll(columns);
    }

    private void awaitOldest() {
        Run oldest = runs.removeFirst();
        oldest.receiver().accept(context.await(oldest.encoded()));
        memory.shrink(oldest.reserved());
    }
}
