package dev.gluejdbc.vector;

import dev.gluejdbc.type.ValueOrder;
import java.util.Arrays;

/** DOUBLE and FLOAT. */
public final class DoubleVector extends FlatVector {
    private double[] values = {};

    public double[] values() {
        return values;
    }

    @Override
    public int compare(int row, FlatVector other, int otherRow) {
        return ValueOrder.compareDoubles(values[row], ((DoubleVector) other).values[otherRow]);
    }

    @Override
    public long hash(int row) {
        // Adding zero turns -0.0 into 0.0, and doubleToLongBits gives every NaN the same bits.
        return Hashing.of(Double.doubleToLongBits(values[row] + 0.0));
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
        values[row] = (Double) boxed;
    }

    @Override
    void gatherValues(FlatVector source, int[] rows, int count) {
        double[] from = ((DoubleVector) source).values;
        double[] to = values;
        for (int row = 0; row < count; row++) {
            to[row] = from[rows[row]];
        }
    }

    @Override
    void scatterValues(FlatVector source, int[] rows, int count) {
        double[] from = ((DoubleVector) source).values;
        double[] to = values;
        for (int row = 0; row < count; row++) {
            to[rows[row]] = from[row];
        }
    }

    @Override
    void copyValue(FlatVector source, int sourceRow, int row) {
        values[row] = ((DoubleVector) source).values[sourceRow];
    }

    @Override
    void copyValues(FlatVector source, int sourceRow, int row, int count) {
        System.arraycopy(((DoubleVector) source).values, sourceRow, values, row, count);
    }

    @Override
    long valueBytes() {
        return (long) values.length * Double.BYTES;
    }
}
