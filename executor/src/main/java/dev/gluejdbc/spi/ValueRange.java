package dev.gluejdbc.spi;

import dev.gluejdbc.type.ValueOrder;
import org.jspecify.annotations.Nullable;

/**
 * What is certain about some values of a column. The bounds are boxed and inclusive in SQL's order, where NaN is the
 * greatest double; they need not occur, and are null when unknown.
 *
 * @param mayHaveValues false if all are NULL
 */
public record ValueRange(@Nullable Object min, @Nullable Object max, boolean mayHaveNulls, boolean mayHaveValues) {
    public static final ValueRange UNKNOWN = new ValueRange(null, null, true, true);

    public static ValueRange of(@Nullable Object value) {
        return new ValueRange(value, value, value == null, value != null);
    }

    /** Whether some value may lie between the given inclusive bounds. */
    public boolean mayOverlap(Object low, Object high) {
        return mayHaveValues
                && (min == null || ValueOrder.compare(min, high) <= 0)
                && (max == null || ValueOrder.compare(max, low) >= 0);
    }

    /** The range of the values of both. */
    public ValueRange union(ValueRange other) {
        boolean nulls = mayHaveNulls || other.mayHaveNulls;
        if (!mayHaveValues || !other.mayHaveValues) {
            ValueRange valued = mayHaveValues ? this : other;
            return new ValueRange(valued.min, valued.max, nulls, valued.mayHaveValues);
        }
        Object low =
                min == null || other.min == null ? null : ValueOrder.compare(min, other.min) <= 0 ? min : other.min;
        Object high =
                max == null || other.max == null ? null : ValueOrder.compare(max, other.max) >= 0 ? max : other.max;
        return new ValueRange(low, high, nulls, true);
    }
}
