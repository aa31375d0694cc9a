package dev.gluejdbc.spill;

import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.DoubleVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.ListVector;
import dev.gluejdbc.vector.LongVector;
import dev.gluejdbc.vector.StructVector;
import dev.gluejdbc.vector.WideVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads the records of a {@link RowEncoder} from blocks of a file. For one thread. */
public final class RowDecoder {
    private ByteBuffer in = ByteBuffer.allocate(0);
    private int end;
    private long[] numbers = {};

    /** Turns to a block of whole records. */
    public void open(SpillFile file, SpillFile.Block block) {
        // Each number is loaded as a whole long, which may reach past the end.
        if (in.capacity() < block.length() + Long.BYTES) {
            in = ByteBuffer.allocate(block.length() + Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        }
        file.read(block, in.array());
        in.clear();
        end = block.length();
    }

    public boolean hasRecord() {
        return in.position() < end;
    }

    /** The number of rows in the next record. */
    public int nextCount() {
        return in.getInt(in.position() + Integer.BYTES);
    }

    /** Appends the next record to vectors that hold {@code size} rows. They may be those of only its first columns. */
    public void append(FlatVector[] columns, int size) {
        int next = in.position() + in.getInt();
        int count = in.getInt();
        int[] rows = consecutive(size, count);
        for (FlatVector column : columns) {
            column.grow(size + count);
            column(column, rows, count);
        }
        in.position(next);
    }

    private void column(FlatVector vector, int[] rows, int count) {
        if (in.get() == 0) {
            values(vector, rows, count);
            return;
        }
        unpack(count);
        int[] present = new int[count];
        int found = 0;
        for (int index = 0; index < count; index++) {
            if (numbers[index] == 0) {
                present[found++] = rows[index];
            } else {
                vector.setNull(rows[index]);
            }
        }
        values(vector, present, found);
    }

    private void values(FlatVector vector, int[] rows, int count) {
        if (vector instanceof LongVector longs) {
            longs(longs.values(), rows, count);
        } else if (vector instanceof DoubleVector doubles) {
            unpack(count);
            for (int index = 0; index < count; index++) {
                doubles.values()[rows[index]] = Double.longBitsToDouble(numbers[index]);
            }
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
                vector.set(rows[index], VariantBytes.read(in));
            }
        }
    }

    private void longs(long[] values, int[] rows, int count) {
        unpack(count);
        for (int index = 0; index < count; index++) {
            values[rows[index]] = numbers[index];
        }
    }

    private void strings(BytesVector strings, int[] rows, int count) {
        int total = lengths(count);
        strings.makeRoom(total);
        for (int index = 0; index < count; index++) {
            strings.allocate(rows[index], (int) numbers[index]);
        }
        in.get(strings.data(), count == 0 ? 0 : strings.starts()[rows[0]], total);
    }

    private void lists(ListVector lists, int[] rows, int count) {
        int total = lengths(count);
        for (int index = 0; index < count; index++) {
            lists.allocate(rows[index], (int) numbers[index]);
        }
        column(lists.elements(), consecutive(count == 0 ? 0 : lists.starts()[rows[0]], total), total);
    }

    private int lengths(int count) {
        unpack(count);
        int total = 0;
        for (int index = 0; index < count; index++) {
            total += (int) numbers[index];
        }
        return total;
    }

    private void unpack(int count) {
        if (numbers.length < count) {
            numbers = new long[Math.max(count, 2 * numbers.length)];
        }
        int width = in.get();
        long least = in.getLong();
        long mask = width == Long.BYTES ? -1 : (1L << (width * Byte.SIZE)) - 1;
        int position = in.position();
        for (int index = 0; index < count; index++, position += width) {
            numbers[index] = least + (in.getLong(position) & mask);
        }
        in.position(position);
    }

    private static int[] consecutive(int first, int count) {
        int[] rows = new int[count];
        for (int index = 0; index < count; index++) {
            rows[index] = first + index;
        }
        return rows;
    }
}
