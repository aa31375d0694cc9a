package dev.gluejdbc.vector;

/** 64-bit hashes whose high and low bits are both usable. They are never stored, so they may change. */
public final class Hashing {
    public static final long NULL = 0x6A09E667F3BCC909L;

    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private Hashing() {}

    /** One to one, so longs with equal hashes are equal. */
    public static long of(long value) {
        long mixed = (value ^ value >>> 32) * MULTIPLIER;
        mixed = (mixed ^ mixed >>> 32) * MULTIPLIER;
        return mixed ^ mixed >>> 32;
    }

    public static long of(byte[] data, int start, int length) {
        if (length <= Long.BYTES) {
            return of(Words.first(data, start, length) + length * MULTIPLIER);
        }
        long hash = length;
        int last = start + length - Long.BYTES;
        for (int position = start; position < last; position += Long.BYTES) {
            hash = (Long.rotateLeft(hash, 29) ^ Words.at(data, position)) * MULTIPLIER;
        }
        // The last word may overlap the one before it.
        return of(Long.rotateLeft(hash, 29) ^ Words.at(data, last));
    }

    public static long combine(long first, long second) {
        return Long.rotateLeft(first, 23) * MULTIPLIER + second;
    }
}
