package dev.gluejdbc.vector;

import java.util.Arrays;

/** Booleans, integers, dates, times and decimals of up to 18 digits. */
public final class LongVector extends FlatVector {
    private long[] values = {};

    public long[] values() {
        return values;
    }

    @Override
    public int compare(int row, FlatVector other, int otherRow) {
        return Long.compare(values[row], ((LongVector) other).values[otherRow]);
    }

    @Override
    public long hash(int row) {
        return Hashing.of(values[row]);
    }

    @Override
    void resize(int rows) {
        values = Arrays.copyOf(values, rows);
    }

    @Override
    Object box(int row) {
        return values[row];
    }

    @Override
    void unbox(int row, Object boxed) {
        values[row] = (Long) boxed;
    }

    @Override
    void gatherValues(FlatVector source, int[] rows, int count) {
        long[] from = ((LongVector) source).values;
        long[] to = values;
        for (int row = 0; row < count; row++) {
            to[row] = from[rows[row]];
        }
    }

    @Override
    void scatterValues(FlatVector source, int[] rows, int count) {
        long[] from = ((LongVector) source).values;
        long[] to = values;
        for (int row = 0; row < count; row++) {
            to[rows[row]] = from[row];
        }
    }

    @Override
    void copyValue(FlatVector source, int sourceRow, int row) {
        values[row] = ((LongVector) source).values[sourceRow];
    }

    @Override
    void copyValues(FlatVector source, int sourceRow, int row, int count) {
        System.arraycopy(((LongVector) source).values, sourceRow, values, row, count);
    }

    @Override
    long valueBytes() {
        return (long) values.length * Long.BYTES;
    }
}
