package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.execution.rows.Chunk;
import dev.gluejdbc.spill.RowDecoder;
import dev.gluejdbc.spill.RowEncoder;
import dev.gluejdbc.spill.SpillFile;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The batches that a full queue takes on disk while its reader is away, so that their producers can end and free their memory. */
final class Overflow implements AutoCloseable {
    /** Giving up less than this is not worth a file. */
    private static final long MIN_HELD_BYTES = 1 << 20;

    /** A result may be endless, so the bytes written are bounded by the memory that they might free. */
    private static final int BYTES_PER_HELD_BYTE = 16;

    /** Each block leaves a note in memory, so even the smallest uses up this much of the room. */
    private static final int MIN_BLOCK_BYTES = 4 << 10;

    private final List<Type> types;
    private final Scheduler scheduler;
    private @Nullable SpillFile file;
    private volatile long room;
    private volatile int unreadBlocks;
    private boolean closed;

    Overflow(List<Type> types, Scheduler scheduler) {
        this.types = types;
        this.scheduler = scheduler;
    }

    synchronized void makeRoomToFree(long heldBytes) {
        room = closed || heldBytes < MIN_HELD_BYTES ? 0 : BYTES_PER_HELD_BYTE * heldBytes;
    }

    boolean hasRoom() {
        return room > 0;
    }

    boolean isEmpty() {
        return unreadBlocks == 0;
    }

    /** Null if there is no room. The query does not need the disk, so one that refuses is no reason to fail it. */
    synchronized SpillFile.@Nullable Block write(FlatVector[] columns, int count) {
        if (!hasRoom()) {
            return null;
        }
        try {
            RowEncoder encoder = new RowEncoder();
            int length = encoder.encode(columns, IntStream.range(0, count).toArray(), count);
            if (file == null) {
                file = scheduler.openFile();
            }
            SpillFile.Block block = file.append(encoder.bytes(), length);
            room -= Math.max(length, MIN_BLOCK_BYTES);
            unreadBlocks++;
            return block;
        } catch (QueryException refusal) {
            room = 0;
            closeFileIfRead();
            return null;
        }
    }

    /** Each block is read once. */
    synchronized Chunk read(SpillFile.Block block) {
        RowDecoder decoder = new RowDecoder();
        try {
            decoder.open(Objects.requireNonNull(file), block);
        } catch (QueryException failure) {
            // Stopping the query closes its files, and so does an interrupt.
            scheduler.cancellation().check();
            throw Thread.currentThread().isInterrupted()
                    ? new QueryException(SqlState.CANCELLED, "The statement's thread was interrupted.", failure)
                    : failure;
        }
        int count = decoder.nextCount();
        FlatVector[] columns = types.stream().map(FlatVector::of).toArray(FlatVector[]::new);
        for (FlatVector column : columns) {
            column.reset(count);
        }
        decoder.append(columns, 0);
        unreadBlocks--;
        closeFileIfRead();
        return new Chunk(columns, count);
    }

    private void closeFileIfRead() {
        if (file != null && isEmpty()) {
            scheduler.close(file);
            file = null;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        room = 0;
        unreadBlocks = 0;
        closeFileIfRead();
    }
}
