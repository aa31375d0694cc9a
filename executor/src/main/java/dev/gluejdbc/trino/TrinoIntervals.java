package dev.gluejdbc.trino;

import static dev.gluejdbc.type.Interval.DAYS_PER_MONTH;
import static dev.gluejdbc.type.Interval.MICROSECONDS_PER_DAY;

import dev.gluejdbc.type.SimpleType;

/** Trino's intervals lack microseconds and cannot mix months with days, so ours is a row of its three fields. Operands are repeated. */
public final class TrinoIntervals {
    private TrinoIntervals() {}

    /** Is never NULL, and fails if a field overflows. */
    public static String of(String months, String days, String microseconds) {
        return TrinoTypes.cast("ROW(%s, %s, %s)".formatted(months, days, microseconds), SimpleType.INTERVAL);
    }

    /** The same, but NULL where the witness is. */
    public static String of(String witness, String months, String days, String microseconds) {
        return "IF(%s IS NOT NULL, %s)".formatted(witness, of(months, days, microseconds));
    }

    /** So many microseconds, as whole days and the rest. */
    public static String ofLength(String length) {
        return of(length, "0", length + " / " + MICROSECONDS_PER_DAY, length + " % " + MICROSECONDS_PER_DAY);
    }

    /** The microseconds by which intervals compare. */
    public static String length(String interval) {
        return "((%s * %s + %s) * %s + %s)"
                .formatted(
                        months(interval), DAYS_PER_MONTH, days(interval), MICROSECONDS_PER_DAY, microseconds(interval));
    }

    /** Like the other fields, a bigint. */
    public static String months(String interval) {
        return "CAST(" + interval + "[1] AS bigint)";
    }

    public static String days(String interval) {
        return "CAST(" + interval + "[2] AS bigint)";
    }

    public static String microseconds(String interval) {
        return interval + "[3]";
    }
}
