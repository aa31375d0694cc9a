package dev.gluejdbc.execution.rows;

import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.RowWidth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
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
    private final ChunkedColumn[] columns;
    private final int size;
    private final int batchRows;
    private final long bytes;

    public RowStore(List<Type> types, List<Chunk> chunks) {
        this(types, chunks, bytes -> false);
    }

    private RowStore(List<Type> types, List<Chunk> chunks, LongPredicate mayCopy) {
        if (chunks.size() > MAX_CHUNKS) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED, "A join, sort or shared subquery cannot hold more than two billion rows.");
        }
        this.chunks = chunks;
        this.size = chunks.stream().mapToInt(Chunk::size).sum();
        this.bytes = chunks.stream().mapToLong(Chunk::retainedBytes).sum();
        this.batchRows = RowWidth.average(bytes, size).rowsIn(MAX_BATCH_BYTES);
        this.columns = IntStream.range(0, types.size())
                .mapToObj(index -> new ChunkedColumn(types.get(index), chunks, index, mayCopy))
                .toArray(ChunkedColumn[]::new);
    }

    /** Repacks chunks that are mostly empty, as many small splits leave them, since arrays by address pay for gaps. */
    public static RowStore packed(List<Type> types, List<Chunk> chunks, Reservation reservation) {
        long rows = chunks.stream().mapToLong(Chunk::size).sum();
        if (chunks.size() <= 1 || (rows > Batch.MAX_ROWS && 2 * rows > (long) chunks.size() * Batch.MAX_ROWS)) {
            return new RowStore(types, List.copyOf(chunks), reservation::tryGrowModestly);
        }
        ChunkWriter writer = new ChunkWriter(types, reservation);
        for (Chunk chunk : chunks) {
            writer.append(chunk.columns(), chunk.size());
        }
        reservation.shrink(chunks.stream().mapToLong(Chunk::retainedBytes).sum());
        return new RowStore(types, writer.chunks(), reservation::tryGrowModestly);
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

    public long bytes() {
        return bytes;
    }

    /** A store of the rows at the addresses, in that order; empty if there is no room for it after all. */
    public Optional<RowStore> copyOf(int[] addresses, Reservation memory) {
        List<Type> types = Arrays.stream(columns).map(StoredColumn::type).toList();
        List<Chunk> copies = new ArrayList<>();
        long reserved = 0;
        for (int first = 0; first < addresses.length; first += batchRows) {
            Checkpoint.pass();
            int[] some = Arrays.copyOfRange(addresses, first, Math.min(addresses.length, first + batchRows));
            Chunk copy = new Chunk(
                    Arrays.stream(columns).map(column -> column.copy(some)).toArray(FlatVector[]::new), some.length);
            if (!memory.tryGrow(copy.retainedBytes())) {
                memory.shrink(reserved);
                return Optional.empty();
            }
            reserved += copy.retainedBytes();
            copies.add(copy);
        }
        return Optional.of(new RowStore(types, copies));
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
