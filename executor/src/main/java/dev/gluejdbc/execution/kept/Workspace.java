package dev.gluejdbc.execution.kept;

import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.runtime.ByteSizes;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.spill.SpillFile;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The memory and the temporary file of one step of an operator. Closing it frees both. */
public final class Workspace implements AutoCloseable {
    public static final Setting<Long> OPERATOR_LIMIT = new Setting<>(
            "operator_memory_limit",
            "The most that one join, sort, window or aggregation holds before it turns to temp_directory, such as 64MB.",
            "none",
            Workspace::parseLimit);

    private static final int MIN_PARTS = 4;
    private static final int MAX_PARTS = 128;

    /** Each worker buffers each part, and smaller writes than this cost more than a second division. */
    private static final int MIN_BUFFER_BYTES = 16 << 10;

    private final Scheduler scheduler;
    private final String purpose;
    private final MemoryBudget memory;
    private final long operatorLimit;
    private @Nullable SpillFile file;

    /** @param purpose such as "a sort", for the message if memory runs out after all */
    public Workspace(Scheduler scheduler, String purpose) {
        this.scheduler = scheduler;
        this.purpose = purpose;
        memory = scheduler.context().memory().child();
        operatorLimit = scheduler.context().setting(OPERATOR_LIMIT);
    }

    /** Starts the work, and closes this when it has ended in whichever way. */
    public <T> CompletableFuture<T> during(Supplier<CompletableFuture<T>> work) {
        return CompletableFuture.completedFuture(work)
                .thenCompose(Supplier::get)
                .whenComplete((done, failure) -> close());
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    public MemoryBudget memory() {
        return memory;
    }

    public Reservation reservation() {
        return memory.reservation(purpose);
    }

    /** It changes with what other operators and statements hold. */
    public long share() {
        return Math.min(operatorLimit, memory.share());
    }

    public boolean hasRoomFor(long bytes) {
        return memory.used() + bytes <= share();
    }

    /** Runs the input and keeps some of its columns: in memory while that leaves room for their footprint, and then on disk. */
    public CompletableFuture<KeptRows> keep(Node input, List<Hint> hints, List<Column> columns, Footprint footprint) {
        RowKeeper keeper = new RowKeeper(columns, input.layout(), footprint, this);
        return input.run(scheduler, hints, Downstream.toCopying(keeper, input.layout()))
                .thenApply(done -> keeper.finish());
    }

    /** Runs the input and writes all of it to disk, in parts. */
    public CompletableFuture<List<KeptRows>> divide(Node input, List<Hint> hints, Division division) {
        Spiller spiller = new Spiller(input.layout(), input.layout(), division, this);
        return input.run(scheduler, hints, Downstream.toCopying(spiller, input.layout()))
                .thenApply(done -> spiller.finish());
    }

    /** Into how many parts to divide the rows, so that even a part of twice the average size is likely to fit. */
    public int partsFor(KeptRows rows, Footprint footprint) {
        return affordableParts(1 + 2 * rows.bytes(footprint) / Math.max(1, share()));
    }

    public int affordableParts(long wanted) {
        long affordable = memory.share() / MIN_BUFFER_BYTES / scheduler.threads();
        return (int) Math.max(MIN_PARTS, Math.min(MAX_PARTS, Math.min(wanted, affordable)));
    }

    public synchronized SpillFile file() {
        if (file == null) {
            file = scheduler.openFile();
        }
        return file;
    }

    @Override
    public synchronized void close() {
        memory.close();
        if (file != null) {
            scheduler.close(file);
        }
    }

    private static long parseLimit(String text) {
        return ByteSizes.parse(text, Map.of())
                .orElseThrow(() -> Setting.invalid(OPERATOR_LIMIT.name(), text, "a size such as 64MB, or none"));
    }
}
