package dev.gluejdbc.vector;

import dev.gluejdbc.type.Interval;

/** Months and days {@linkplain Interval#pack packed} in the high long, and microseconds in the low. */
public final class IntervalVector extends WideVector {
    @Override
    public int compare(int row, FlatVector other, int otherRow) {
        WideVector wide = (WideVector) other;
        return Interval.compare(high()[row], low()[row], wide.high()[otherRow], wide.low()[otherRow]);
    }

    @Override
    public long hash(int row) {
        return Hashing.combine(
                Hashing.of(Interval.wholeDays(high()[row], low()[row])),
                Hashing.of(Math.floorMod(low()[row], Interval.MICROSECONDS_PER_DAY)));
    }

    @Override
    Object box(int row) {
        return new Interval(Interval.months(high()[row]), Interval.days(high()[row]), low()[row]);
    }

    @Override
    void unbox(int row, Object boxed) {
        Interval value = (Interval) boxed;
        high()[row] = value.packed();
        low()[row] = value.microseconds();
    }
}
