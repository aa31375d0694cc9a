package dev.gluejdbc.function.aggregate;

import static dev.gluejdbc.type.SimpleType.DATE;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.FLOAT;
import static dev.gluejdbc.type.SimpleType.INTERVAL;
import static dev.gluejdbc.type.SimpleType.TIME;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP_MS;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP_NS;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP_S;
import static dev.gluejdbc.type.SimpleType.TIMETZ;

import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.type.Dates;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Form;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.ZonedTimes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.IntFunction;

/** Values between two others, rounded as DuckDB rounds them. */
final class Interpolation {
    static final int EXACT_BITS = 53;
    private static final BigInteger DAY = BigInteger.valueOf(Dates.MICROSECONDS_PER_DAY);
    private static final List<Type> TIMES =
            List.of(DATE, TIME, TIMETZ, TIMESTAMP, TIMESTAMPTZ, TIMESTAMP_S, TIMESTAMP_MS, TIMESTAMP_NS, INTERVAL);

    private Interpolation() {}

    static boolean isPossible(Type type) {
        return type.isNumeric() || type == SimpleType.UHUGEINT || type == SimpleType.NULL || TIMES.contains(type);
    }

    /** The type to which values are cast, so that it can hold what lies between them. */
    static Type typeFor(Type input) {
        return input.isInteger() || input == SimpleType.UHUGEINT || input == SimpleType.NULL
                ? DOUBLE
                : input == DATE ? TIMESTAMP : input;
    }

    /** The boxed value at a position among sorted ones, which need not be whole. */
    static Object at(Type type, double position, IntFunction<Object> valueAt) {
        int rank = (int) position;
        Object low = valueAt.apply(rank);
        return rank == position ? low : between(type, low, valueAt.apply(rank + 1), position - rank);
    }

    /** A time is rounded, a short decimal is cut toward zero, and a wide one toward the first value. */
    private static Object between(Type type, Object low, Object high, double weight) {
        if (type.isFloatingPoint()) {
            double value = (Double) low * (1 - weight) + (Double) high * weight;
            return type == FLOAT ? (double) (float) value : value;
        }
        if (type != INTERVAL && low.equals(high)) {
            return low;
        }
        long unit = type == TIMESTAMP_S
                ? Dates.MICROSECONDS_PER_SECOND
                : type == TIMESTAMP_MS ? Dates.MICROSECONDS_PER_MILLISECOND : 1;
        BigInteger from = digits(type, low).divide(BigInteger.valueOf(unit));
        BigInteger to = digits(type, high).divide(BigInteger.valueOf(unit));
        RoundingMode rounding = type instanceof DecimalType ? RoundingMode.DOWN : RoundingMode.HALF_UP;
        BigInteger value = type.form() == Form.LONG
                ? between(from, to, weight, rounding)
                : from.add(between(BigInteger.ZERO, to.subtract(from), weight, rounding));
        return fromDigits(type, value.multiply(BigInteger.valueOf(unit)));
    }

    /** Computes in doubles as DuckDB does, but only where they hold every digit. */
    private static BigInteger between(BigInteger from, BigInteger to, double weight, RoundingMode rounding) {
        double start = from.doubleValue();
        double end = to.doubleValue();
        BigDecimal value = Math.max(from.bitLength(), to.bitLength()) <= EXACT_BITS
                ? new BigDecimal(
                        rounding == RoundingMode.DOWN
                                ? start + (end - start) * weight
                                : start * (1 - weight) + end * weight)
                : new BigDecimal(to.subtract(from))
                        .multiply(BigDecimal.valueOf(weight).round(MathContext.DECIMAL64))
                        .add(new BigDecimal(from));
        return value.setScale(0, rounding).toBigInteger().max(from.min(to)).min(from.max(to));
    }

    /** A value that is no floating-point number, on a scale where differences have meaning. */
    static BigInteger digits(Type type, Object value) {
        if (value instanceof Interval interval) {
            return BigInteger.valueOf((long) interval.months() * Interval.DAYS_PER_MONTH + interval.days())
                    .multiply(DAY)
                    .add(BigInteger.valueOf(interval.microseconds()));
        }
        if (value instanceof Long number) {
            return BigInteger.valueOf(
                    type == TIMETZ
                            ? ZonedTimes.time(number) - ZonedTimes.offset(number) * Dates.MICROSECONDS_PER_SECOND
                            : number);
        }
        return ((Int128) value).toBigInteger();
    }

    static Object fromDigits(Type type, BigInteger digits) {
        if (type == INTERVAL) {
            BigInteger[] parts = digits.divideAndRemainder(DAY);
            if (parts[0].bitLength() >= Integer.SIZE) {
                throw Failures.overflow("interpolation", INTERVAL);
            }
            return new Interval(0, parts[0].intValue(), parts[1].longValue());
        }
        if (type == TIMETZ) {
            return ZonedTimes.of(digits.mod(DAY).longValue(), 0);
        }
        return type.form() == Form.WIDE ? Int128.of(digits) : (Object) digits.longValue();
    }
}
