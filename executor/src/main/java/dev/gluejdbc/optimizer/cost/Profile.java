package dev.gluejdbc.optimizer.cost;

import dev.gluejdbc.spi.Estimate;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * A guess at the values of a column.
 *
 * @param domain how many values it is drawn from. Filters on other columns leave this alone: they thin out the rows, and
 *     so the chance of a partner in a join.
 * @param distinct how many of those can be left
 * @param repeats whether the domain is known to be well below the number of rows; if not, it is only an upper bound
 * @param low with {@code high}, the range as stored numbers; NaN if unknown
 * @param origin the table or node that it comes from
 */
record Profile(double domain, double distinct, boolean repeats, double low, double high, Origin origin) {
    /** Its rows are counted before any filter. */
    record Origin(int id, double rows) {}

    static Profile unknown(Origin origin) {
        return new Profile(origin.rows, origin.rows, false, Double.NaN, Double.NaN, origin);
    }

    /** The estimate is of {@code rows} rows, which may be a part of the origin's. */
    static Profile of(Type type, Estimate.ColumnEstimate estimate, double rows, Origin origin) {
        double low = position(estimate.range().min());
        double high = position(estimate.range().max());
        double span = type.isFloatingPoint() || Double.isNaN(high - low) ? Double.POSITIVE_INFINITY : high - low + 1;
        double values = Math.max(1, Math.min(span, estimate.distinct().orElse(span)));
        boolean repeats = values <= rows / 2;
        double domain = Math.min(repeats ? values : span, origin.rows);
        return new Profile(Math.max(1, domain), Math.min(values, rows), repeats, low, high, origin);
    }

    /** Where a boxed value lies on a line; NaN for NULL and for text. */
    static double position(@Nullable Object value) {
        if (value instanceof Int128 wide) {
            return wide.toBigInteger().doubleValue();
        }
        return value instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    boolean hasRange() {
        return Double.isFinite(high - low);
    }

    /** After a filter on this column that keeps the given share of the rows. */
    Profile narrowed(double share) {
        return new Profile(Math.max(1, domain * share), Math.max(1, distinct * share), repeats, low, high, origin);
    }

    Profile within(double rows) {
        return new Profile(domain, Math.min(distinct, rows), repeats, low, high, origin);
    }

    /** For a function of this column. */
    Profile withoutRange() {
        return new Profile(domain, distinct, repeats, Double.NaN, Double.NaN, origin);
    }
}
