package dev.gluejdbc.formats;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.Reservation;
import java.util.Arrays;

/** Grows working arrays, and counts them against the memory budget before it does. */
public final class Buffers implements AutoCloseable {
    private static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

    private final Reservation reservation;

    public Buffers(Reservation reservation) {
        this.reservation = reservation;
    }

    /** The array, or a longer one without its content. */
    public byte[] atLeast(byte[] array, long length) {
        return array.length >= length ? array : new byte[reserve(array.length, length, Byte.BYTES)];
    }

    public int[] atLeast(int[] array, long length) {
        return array.length >= length ? array : new int[reserve(array.length, length, Integer.BYTES)];
    }

    public long[] atLeast(long[] array, long length) {
        return array.length >= length ? array : new long[reserve(array.length, length, Long.BYTES)];
    }

    /** A longer array with the same content. */
    public int[] doubled(int[] array) {
        return Arrays.copyOf(array, reserve(array.length, 2L * array.length + 16, Integer.BYTES));
    }

    /** Counts memory that the caller allocates itself. */
    public void reserve(long bytes) {
        reservation.grow(bytes);
    }

    private int reserve(int held, long wanted, int elementBytes) {
        if (wanted > MAX_LENGTH) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED, "A page decodes to more than 2 GB. Rewrite the file with smaller pages.");
        }
        // A column's pages differ a little in size; the headroom saves growing again for each new largest.
        int length = (int) Math.min(MAX_LENGTH, wanted + wanted / 8);
        reservation.grow((long) (length - held) * elementBytes);
        return length;
    }

    @Override
    public void close() {
        reservation.close();
    }
}
