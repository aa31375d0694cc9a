package dev.gluejdbc.type;

/** A length of time in three independent parts. Only for ordering is a month 30 days, and a day 24 hours. */
public record Interval(int months, int days, long microseconds) {
    public static final int DAYS_PER_MONTH = 30;
    public static final long MICROSECONDS_PER_DAY = 86_400_000_000L;

    /** Months and days as one long, the high half of an interval in a vector. */
    public static long pack(int months, int days) {
        return (long) months << Integer.SIZE | Integer.toUnsignedLong(days);
    }

    public static int months(long packed) {
        return (int) (packed >> Integer.SIZE);
    }

    public static int days(long packed) {
        return (int) packed;
    }

    /** The length in days, rounded down. */
    public static long wholeDays(long packed, long microseconds) {
        return (long) months(packed) * DAYS_PER_MONTH
                + days(packed)
                + Math.floorDiv(microseconds, MICROSECONDS_PER_DAY);
    }

    public static int compare(long leftPacked, long leftMicroseconds, long rightPacked, long rightMicroseconds) {
        int byDays = Long.compare(wholeDays(leftPacked, leftMicroseconds), wholeDays(rightPacked, rightMicroseconds));
        return byDays != 0
                ? byDays
                : Long.compare(
                        Math.floorMod(leftMicroseconds, MICROSECONDS_PER_DAY),
                        Math.floorMod(rightMicroseconds, MICROSECONDS_PER_DAY));
    }

    public long packed() {
        return pack(months, days);
    }
}
