package dev.gluejdbc.execution.rows;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.RowWidth;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Kept rows, which any thread may read in any order.
 *
 * <p>A row's address is its chunk's number followed by its offset in the chunk. Addresses ascend in the order in which
 * the rows came, with a gap after each chunk that is not full.
 */
public final class RowStore {
    private static final int OFFSET_BITS = Integer.numberOfTrailingZeros(Batch.MAX_ROWS);
    private static final int MAX_CHUNKS = (1 << (Integer.SIZE - 1 - OFFSET_BITS)) - 2;
    private static final long MAX_BATCH_BYTES = 2 << 20;

    private final List<Chunk> chunks;
    private final StoredColumn[] columns;
    private final int size;
    private final int batchRows;

    public RowStore(List<Type> types, List<Chunk> chunks) {
        if (chunks.size() > MAX_CHUNKS) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED, "A join, sort or shared subquery cannot hold more than two billion rows.");
        }
        this.chunks = chunks;
        this.size = chunks.stream().mapToInt(Chunk::size).sum();
        this.batchRows = RowWidth.average(
                        chunks.stream().mapToLong(Chunk::retainedBytes).sum(), size)
                .rowsIn(MAX_BATCH_BYTES);
        this.columns = IntStream.range(0, types.size())
                .mapToObj(index -> new ChunkedColumn(types.get(index), chunks, index))
                .toArray(StoredColumn[]::new);
    }

    /** Repacks chunks that are mostly empty, as many small splits leave them, since arrays by address pay for gaps. */
    public static RowStore packed(List<Type> types, List<Chunk> chunks, Reservation reservation) {
        long rows = chunks.stream().mapToLong(Chunk::size).sum();
        if (chunks.size() <= 1 || (rows > Batch.MAX_ROWS && 2 * rows > (long) chunks.size() * Batch.MAX_ROWS)) {
            return new RowStore(types, List.copyOf(chunks));
        }
        ChunkWriter writer = new ChunkWriter(types, reservation);
        for (Chunk chunk : chunks) {
            writer.append(chunk.columns(), chunk.size());
        }
        reservation.shrink(chunks.stream().mapToLong(Chunk::retainedBytes).sum());
        return new RowStore(types, writer.chunks());
    }

    public static int address(int chunk, int offset) {
        return chunk << OFFSET_BITS | offset;
    }

    public static int chunkOf(int address) {
        return address >>> OFFSET_BITS;
    }

    public static int offsetOf(int address) {
        return address & (Batch.MAX_ROWS - 1);
    }

    public int size() {
        return size;
    }

    /** How many rows to copy into one batch: fewer if they are wide. */
    public int batchRows() {
        return batchRows;
    }

    public List<Chunk> chunks() {
        return chunks;
    }

    public StoredColumn column(int index) {
        return columns[index];
    }

    /** An address above every row's, at which each column is NULL. Outer joins pad with it. */
    public int nullAddress() {
        return address(chunks.size(), 0);
    }

    /** The address of every row, in order. */
    public int[] addresses() {
        int[] addresses = new int[size];
        int row = 0;
        for (int chunk = 0; chunk < chunks.size(); chunk++) {
            for (int offset = 0; offset < chunks.get(chunk).size(); offset++) {
                addresses[row++] = address(chunk, offset);
            }
        }
        return addresses;
    }
}
