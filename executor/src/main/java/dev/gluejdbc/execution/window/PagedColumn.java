package dev.gluejdbc.execution.window;

import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.execution.rows.StoredColumn;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Vector;
import java.util.function.IntFunction;

/** A column on disk, in full pages. Frames move steadily, so the few pages at their edges are all that has to be in memory. */
record PagedColumn(Type type, boolean hasNulls, IntFunction<FlatVector> pages) implements StoredColumn {
    @Override
    public FlatVector vectorAt(int address) {
        return pages.apply(RowStore.chunkOf(address));
    }

    @Override
    public Vector gather(int[] addresses, int count, boolean padded, FlatVector buffer) {
        buffer.reset(count);
        for (int row = 0; row < count; ) {
            int run = 1;
            int offset = RowStore.offsetOf(addresses[row]);
            while (row + run < count && offset + run < Batch.MAX_ROWS && addresses[row + run] == addresses[row] + run) {
                run++;
            }
            buffer.copyRange(vectorAt(addresses[row]), offset, row, run);
            row += run;
        }
        return buffer;
    }
}
