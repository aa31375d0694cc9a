package dev.gluejdbc.execution.rows;

import dev.gluejdbc.kernel.Apart;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import java.util.ArrayList;
import java.util.List;

/** Appends rows to a growing list of chunks. */
public final class ChunkWriter {
    private final List<Type> types;
    private final Reservation reservation;
    private final List<Chunk> chunks = new ArrayList<>();

    public ChunkWriter(List<Type> types, Reservation reservation) {
        this.types = types;
        this.reservation = reservation;
    }

    /** Returns how many more bytes it has reserved. */
    public long append(FlatVector[] columns, int count) {
        return append(columns, 0, count);
    }

    public long append(FlatVector[] columns, int first, int count) {
        long reserved = 0;
        int end = first + count;
        for (int from = first; from < end; ) {
            if (chunks.isEmpty() || chunks.get(chunks.size() - 1).room() == 0) {
                chunks.add(new Chunk(types));
            }
            Chunk chunk = chunks.get(chunks.size() - 1);
            int taken = Math.min(end - from, chunk.room());
            long before = chunk.retainedBytes();
            int start = from;
            Apart.run(() -> chunk.append(columns, start, taken));
            // The size of strings is known only once they are copied, so the budget is overdrawn by a chunk at most.
            long growth = chunk.retainedBytes() - before;
            if (growth > 0) {
                reservation.grow(growth);
                reserved += growth;
            }
            from += taken;
        }
        return reserved;
    }

    public List<Chunk> chunks() {
        return chunks;
    }
}
