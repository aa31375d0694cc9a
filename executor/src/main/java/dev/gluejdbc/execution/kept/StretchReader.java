package dev.gluejdbc.execution.kept;

import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.execution.rows.Chunk;
import dev.gluejdbc.spill.RowDecoder;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.RowWidth;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** Reads stretches as chunks, which are the caller's to keep. Small records from disk are joined into full chunks. */
final class StretchReader implements Iterator<Chunk> {
    /** Wide rows end a chunk early, so that streaming them holds little. */
    private static final long MAX_CHUNK_BYTES = 1 << 20;

    private final List<Type> types;
    private final List<Stretch> stretches;
    private final RowDecoder decoder = new RowDecoder();
    private int next;
    private long rowsLeft;
    private int chunkRows;

    /** @param types those of the first columns, or of all */
    StretchReader(List<Type> types, List<Stretch> stretches) {
        this.types = types;
        this.stretches = stretches;
        rowsLeft = stretches.stream().mapToLong(Stretch::rows).sum();
    }

    @Override
    public boolean hasNext() {
        return rowsLeft > 0;
    }

    @Override
    public Chunk next() {
        Checkpoint.pass();
        Chunk chunk;
        if (!decoder.hasRecord() && stretches.get(next) instanceof Stretch.InMemory held) {
            next++;
            chunk = new Chunk(Arrays.copyOf(held.chunk().columns(), types.size()), held.rows());
        } else {
            chunk = decode();
        }
        rowsLeft -= chunk.size();
        return chunk;
    }

    private Chunk decode() {
        FlatVector[] columns = types.stream().map(FlatVector::of).toArray(FlatVector[]::new);
        int capacity = 0;
        int size = 0;
        while (findRecord() && (size == 0 || size + decoder.nextCount() <= capacity)) {
            int count = decoder.nextCount();
            if (size == 0) {
                capacity = (int) Math.max(count, Math.min(chunkRows, rowsLeft));
                for (FlatVector column : columns) {
                    column.reset(capacity);
                }
            }
            decoder.append(columns, size);
            size += count;
        }
        return new Chunk(columns, size);
    }

    private boolean findRecord() {
        if (!decoder.hasRecord() && next < stretches.size() && stretches.get(next) instanceof Stretch.OnDisk spilled) {
            next++;
            chunkRows = RowWidth.average(spilled.bytes(), spilled.rows()).rowsIn(MAX_CHUNK_BYTES);
            decoder.open(spilled.file(), spilled.block());
        }
        return decoder.hasRecord();
    }
}
