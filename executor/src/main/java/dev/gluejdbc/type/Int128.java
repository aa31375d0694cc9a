package dev.gluejdbc.type;

import java.math.BigInteger;

/** A signed 128-bit integer in two's complement. */
public record Int128(long high, long low) implements Comparable<Int128> {
    public static Int128 of(long value) {
        return new Int128(value >> 63, value);
    }

    /** Keeps the low 128 bits; the caller checks the range. */
    public static Int128 of(BigInteger value) {
        return new Int128(value.shiftRight(Long.SIZE).longValue(), value.longValue());
    }

    public static int compare(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return leftHigh != rightHigh ? Long.compare(leftHigh, rightHigh) : Long.compareUnsigned(leftLow, rightLow);
    }

    public boolean fitsLong() {
        return high == low >> 63;
    }

    public BigInteger toBigInteger() {
        if (fitsLong()) {
            return BigInteger.valueOf(low);
        }
        // Read as signed, a low half with its top bit set is 2^64 too small.
        BigInteger upper = BigInteger.valueOf(high).add(BigInteger.valueOf(low >>> 63));
        return upper.shiftLeft(Long.SIZE).add(BigInteger.valueOf(low));
    }

    @Override
    public int compareTo(Int128 other) {
        return compare(high, low, other.high, other.low);
    }
}
