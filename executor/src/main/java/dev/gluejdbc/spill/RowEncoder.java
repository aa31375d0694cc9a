package dev.gluejdbc.spill;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.type.Variant;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.DoubleVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.ListVector;
import dev.gluejdbc.vector.LongVector;
import dev.gluejdbc.vector.StructVector;
import dev.gluejdbc.vector.WideVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * Turns some rows of a batch into a <em>record</em> of bytes, for a {@link RowDecoder}. For one thread.
 *
 * <p>A record is its length, its number of rows, and the columns. A column says which rows are NULL and then holds the
 * values of the others. Whatever is a number, be it a value, a length or a NULL flag, is stored as its distance from the
 * least of its kind, in as many bytes as the greatest distance needs.
 */
public final class RowEncoder {
    private static final long MAX_BYTES = Integer.MAX_VALUE - 16;

    private ByteBuffer out = ByteBuffer.allocate(0);
    private long[] numbers = {};
    private long heapBytes;

    /** Returns the length of the record, which is at the start of {@link #bytes} until the next call. */
    public int encode(FlatVector[] columns, int[] rows, int count) {
        out.clear();
        heapBytes = 0;
        makeRoom(2 * Integer.BYTES);
        out.putInt(0).putInt(count);
        for (FlatVector column : columns) {
            column(column, rows, count);
        }
        return out.putInt(0, out.position()).position();
    }

    public byte[] bytes() {
        return out.array();
    }

    /** About what the rows of the last record take in vectors. */
    public long heapBytes() {
        return heapBytes;
    }

    private void column(FlatVector vector, int[] rows, int count) {
        if (numbers.length < count) {
            numbers = new long[Math.max(count, 2 * numbers.length)];
        }
        heapBytes += count * (vector instanceof StructVector ? 1 : vector.slotBytes());
        boolean[] nulls = vector.nulls();
        makeRoom(1);
        out.put((byte) (nulls == null ? 0 : 1));
        if (nulls == null) {
            values(vector, rows, count);
            return;
        }
        int[] present = new int[count];
        int found = 0;
        for (int index = 0; index < count; index++) {
            numbers[index] = nulls[rows[index]] ? 1 : 0;
            present[found] = rows[index];
            found += nulls[rows[index]] ? 0 : 1;
        }
        pack(count);
        values(vector, present, found);
    }

    private void values(FlatVector vector, int[] rows, int count) {
        if (vector instanceof LongVector longs) {
            longs(longs.values(), rows, count);
        } else if (vector instanceof DoubleVector doubles) {
            for (int index = 0; index < count; index++) {
                numbers[index] = Double.doubleToRawLongBits(doubles.values()[rows[index]]);
            }
            pack(count);
        } else if (vector instanceof WideVector wide) {
            longs(wide.high(), rows, count);
            longs(wide.low(), rows, count);
        } else if (vector instanceof BytesVector strings) {
            strings(strings, rows, count);
        } else if (vector instanceof ListVector lists) {
            lists(lists, rows, count);
        } else if (vector instanceof StructVector struct) {
            for (int member = 0; member < struct.width(); member++) {
                column(struct.member(member), rows, count);
            }
        } else {
            for (int index = 0; index < count; index++) {
                byte[] bytes = VariantBytes.of((Variant) Objects.requireNonNull(vector.get(rows[index])));
                heapBytes += vector.contentBytes(rows[index]);
                makeRoom(bytes.length);
                out.put(bytes);
            }
        }
    }

    private void longs(long[] values, int[] rows, int count) {
        for (int index = 0; index < count; index++) {
            numbers[index] = values[rows[index]];
        }
        pack(count);
    }

    private void strings(BytesVector strings, int[] rows, int count) {
        long total = lengths(strings.lengths(), rows, count);
        // A vector that grows by doubling has a quarter to spare, on average.
        heapBytes += total * 4 / 3;
        makeRoom(total);
        for (int index = 0; index < count; index++) {
            // The start of an empty string may lie anywhere.
            if (numbers[index] > 0) {
                out.put(strings.data(), strings.starts()[rows[index]], (int) numbers[index]);
            }
        }
    }

    private void lists(ListVector lists, int[] rows, int count) {
        long total = lengths(lists.lengths(), rows, count);
        makeRoom(total);
        int[] elements = new int[(int) total];
        int listed = 0;
        for (int index = 0; index < count; index++) {
            for (int element = 0; element < numbers[index]; element++) {
                elements[listed++] = lists.starts()[rows[index]] + element;
            }
        }
        column(lists.elements(), elements, listed);
    }

    private long lengths(int[] lengths, int[] rows, int count) {
        long total = 0;
        for (int index = 0; index < count; index++) {
            numbers[index] = lengths[rows[index]];
            total += numbers[index];
        }
        pack(count);
        return total;
    }

    private void pack(int count) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int index = 0; index < count; index++) {
            least = Math.min(least, numbers[index]);
            greatest = Math.max(greatest, numbers[index]);
        }
        int width = Long.BYTES - Long.numberOfLeadingZeros(greatest - least) / Byte.SIZE;
        makeRoom(1 + 2L * Long.BYTES + (long) count * width);
        int position = out.put((byte) width).putLong(least).position();
        // Each store is of a whole long, whose unused high bytes the next one overwrites.
        for (int index = 0; index < count; index++, position += width) {
            out.putLong(position, numbers[index] - least);
        }
        out.position(position);
    }

    private void makeRoom(long bytes) {
        if (bytes <= out.remaining()) {
            return;
        }
        long needed = out.position() + bytes;
        if (needed > MAX_BYTES) {
            throw new QueryException(SqlState.LIMIT_EXCEEDED, "One batch of rows exceeds 2 GB.");
        }
        out = ByteBuffer.allocate((int) Math.min(MAX_BYTES, Math.max(needed, 2L * out.capacity())))
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(out.flip());
    }
}
