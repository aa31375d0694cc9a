package dev.gluejdbc.type;

/** SQL's order of values. */
public final class ValueOrder {
    private ValueOrder() {}

    /** NaN equals itself and is above infinity, and the two zeros are equal. */
    public static int compareDoubles(double left, double right) {
        return left == right ? 0 : Double.compare(left, right);
    }

    /** Compares two boxed values of one type. */
    public static int compare(Object left, Object right) {
        if (left instanceof Long value) {
            return value.compareTo((Long) right);
        }
        if (left instanceof Double value) {
            return compareDoubles(value, (Double) right);
        }
        if (left instanceof Int128 value) {
            return value.compareTo((Int128) right);
        }
        if (left instanceof Bytes value) {
            return value.compareTo((Bytes) right);
        }
        Interval first = (Interval) left;
        Interval second = (Interval) right;
        return Interval.compare(first.packed(), first.microseconds(), second.packed(), second.microseconds());
    }
}
