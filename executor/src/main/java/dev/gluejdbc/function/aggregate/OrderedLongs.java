package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.vector.DoubleVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;

/** Lets code for longs serve doubles too, as longs of the same order. */
final class OrderedLongs {
    private long[] buffer = {};

    /** The first so many values, valid until the next call. */
    long[] of(FlatVector vector, int count) {
        if (vector instanceof LongVector longs) {
            return longs.values();
        }
        double[] values = ((DoubleVector) vector).values();
        buffer = Growth.atLeast(buffer, count);
        long[] ordered = buffer;
        for (int row = 0; row < count; row++) {
            ordered[row] = flipIfNegative(Double.doubleToLongBits(values[row]));
        }
        return ordered;
    }

    /** Writes the value that the long stands for. */
    static void store(long value, FlatVector vector, int row) {
        if (vector instanceof DoubleVector doubles) {
            doubles.values()[row] = Double.longBitsToDouble(flipIfNegative(value));
        } else {
            ((LongVector) vector).values()[row] = value;
        }
    }

    long retainedBytes() {
        return (long) buffer.length * Long.BYTES;
    }

    /** Negative doubles count down as their bits count up. This undoes itself. */
    private static long flipIfNegative(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }
}
