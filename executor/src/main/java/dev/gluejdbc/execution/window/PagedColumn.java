package dev.gluejdbc.execution.window;

import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.execution.rows.StoredColumn;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Vector;
import java.util.function.IntFunction;

/**
 * A column on disk, in full pages. Frames move steadily, so the few pages at their edges are all that has to be in memory.
 *
 * @param pageBits a page has two to this power of rows, at most a chunk, and holds them at their offsets in that chunk
 */
record PagedColumn(Type type, boolean hasNulls, int pageBits, IntFunction<FlatVector> pages) implements StoredColumn {
    @Override
    public FlatVector vectorAt(int address) {
        return pages.apply(address >>> pageBits);
    }

    @Override
    public Vector gather(int[] addresses, int count, boolean padded, FlatVector buffer) {
        buffer.reset(count);
        for (int row = 0; row < count; ) {
            int run = 1;
            int leftInPage = (1 << pageBits) - (addresses[row] & ((1 << pageBits) - 1));
            while (row + run < count && run < leftInPage && addresses[row + run] == addresses[row] + run) {
                run++;
            }
            buffer.copyRange(vectorAt(addresses[row]), RowStore.offsetOf(addresses[row]), row, run);
            row += run;
        }
        return buffer;
    }
}
