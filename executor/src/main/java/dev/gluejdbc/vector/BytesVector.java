package dev.gluejdbc.vector;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.memory.WorkingMemory;
import dev.gluejdbc.type.Bytes;
import java.util.Arrays;

/**
 * VARCHAR and BLOB, as ranges of one byte array.
 *
 * <p>Between two resets the vector either {@linkplain #borrow borrows} someone's array, such as a Parquet page, or
 * appends to its own; never both.
 */
public final class BytesVector extends FlatVector {
    private static final int MAX_BYTES = Integer.MAX_VALUE - 8;

    private byte[] own = {};
    private int used;
    private long usedBeforeReset;
    private byte[] data = own;
    private int[] starts = {};
    private int[] lengths = {};

    /** The array that the ranges refer to. Appending may replace it. */
    public byte[] data() {
        return data;
    }

    public int[] starts() {
        return starts;
    }

    public int[] lengths() {
        return lengths;
    }

    @Override
    public void reset(int rows) {
        super.reset(rows);
        data = own;
        usedBeforeReset += used;
        used = 0;
    }

    /** Refers to {@code array} until the next reset. The caller fills in the starts and lengths. */
    public void borrow(byte[] array) {
        data = array;
    }

    /** Gives the row {@code length} new bytes, and returns where in {@link #data} the caller is to write them. */
    public int allocate(int row, int length) {
        if (length > own.length - used) {
            makeRoom(length);
        }
        starts[row] = used;
        lengths[row] = length;
        used += length;
        return starts[row];
    }

    public void set(int row, byte[] source, int start, int length) {
        int target = allocate(row, length);
        Words.append(source, start, own, target, length);
    }

    /** Gives the row the value of another, which is not NULL, without a second copy of its bytes. */
    public void repeat(int original, int row) {
        starts[row] = starts[original];
        lengths[row] = lengths[original];
    }

    /** Makes room for {@code bytes} more bytes in one step. */
    public void makeRoom(long bytes) {
        long needed = used + bytes;
        if (needed > MAX_BYTES) {
            throw new QueryException(SqlState.LIMIT_EXCEEDED, "The strings of one batch of rows exceed 2 GB.");
        }
        if (needed > own.length) {
            int larger = (int) Math.min(MAX_BYTES, grown(own.length, needed));
            own = Arrays.copyOf(own, larger);
            data = own;
        }
    }

    /** Whether the row, which is not NULL, holds the given bytes. */
    public boolean holds(int row, byte[] other, int start, int length) {
        return lengths[row] == length && Words.equal(data, starts[row], other, start, length);
    }

    @Override
    public int compare(int row, FlatVector other, int otherRow) {
        BytesVector bytes = (BytesVector) other;
        return Words.compare(
                data, starts[row], lengths[row], bytes.data, bytes.starts[otherRow], bytes.lengths[otherRow]);
    }

    @Override
    public long hash(int row) {
        return Hashing.of(data, starts[row], lengths[row]);
    }

    @Override
    void resize(int rows) {
        starts = Arrays.copyOf(starts, rows);
        lengths = Arrays.copyOf(lengths, rows);
    }

    @Override
    Object box(int row) {
        WorkingMemory.requireRoom(lengths[row]);
        return new Bytes(Arrays.copyOfRange(data, starts[row], starts[row] + lengths[row]));
    }

    @Override
    void unbox(int row, Object boxed) {
        byte[] array = ((Bytes) boxed).array();
        set(row, array, 0, array.length);
    }

    @Override
    void gatherValues(FlatVector source, int[] rows, int count) {
        BytesVector from = (BytesVector) source;
        data = from.data;
        for (int row = 0; row < count; row++) {
            starts[row] = from.starts[rows[row]];
            lengths[row] = from.lengths[rows[row]];
        }
    }

    @Override
    void copyValue(FlatVector source, int sourceRow, int row) {
        BytesVector from = (BytesVector) source;
        set(row, from.data, from.starts[sourceRow], from.lengths[sourceRow]);
    }

    @Override
    void copyValues(FlatVector source, int sourceRow, int row, int count) {
        BytesVector from = (BytesVector) source;
        long total = 0;
        for (int offset = 0; offset < count; offset++) {
            total += from.isNull(sourceRow + offset) ? 0 : from.lengths[sourceRow + offset];
        }
        makeRoom(total);
        for (int offset = 0; offset < count; offset++) {
            if (!from.isNull(sourceRow + offset)) {
                set(row + offset, from.data, from.starts[sourceRow + offset], from.lengths[sourceRow + offset]);
            }
        }
    }

    @Override
    long valueBytes() {
        return own.length + 2L * starts.length * Integer.BYTES;
    }

    @Override
    long valueContentBytes(int row) {
        return lengths[row];
    }

    /** Nearly every batch of a result is measured, so plain strings get a loop of their own. */
    @Override
    public long totalContentBytes(int count) {
        if (nulls() != null) {
            return super.totalContentBytes(count);
        }
        long bytes = 0;
        for (int row = 0; row < count; row++) {
            bytes += lengths[row];
        }
        return bytes;
    }

    @Override
    public long writtenBytes() {
        return usedBeforeReset + used;
    }
}
