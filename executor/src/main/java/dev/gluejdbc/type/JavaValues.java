package dev.gluejdbc.type;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Converts between boxed values, none of them NULL, and the JDK's classes: Boolean, Long for integers up to BIGINT,
 * BigInteger, BigDecimal, Double (also for FLOAT), String, byte[], LocalDate, LocalTime, LocalDateTime, Instant,
 * {@link Interval} and UUID.
 */
public final class JavaValues {
    private static final int NANOSECONDS_PER_MICROSECOND = 1000;

    private JavaValues() {}

    /** The time 24:00:00 becomes {@link LocalTime#MAX}. A byte array is shared with the box. */
    public static Object toJava(Type type, Object value) {
        if (type instanceof DecimalType decimal) {
            return toBigDecimal(decimal, value);
        }
        return switch ((SimpleType) type) {
            case NULL, TINYINT, SMALLINT, INTEGER, BIGINT, FLOAT, DOUBLE, INTERVAL -> value;
            case BOOLEAN -> (Long) value != 0;
            case HUGEINT -> ((Int128) value).toBigInteger();
            case VARCHAR -> value.toString();
            case BLOB -> ((Bytes) value).array();
            case DATE -> LocalDate.ofEpochDay((Long) value);
            case TIME ->
                (Long) value >= Dates.MICROSECONDS_PER_DAY
                        ? LocalTime.MAX
                        : LocalTime.ofNanoOfDay((Long) value * NANOSECONDS_PER_MICROSECOND);
            case TIMESTAMP -> LocalDateTime.ofInstant(toInstant((Long) value), ZoneOffset.UTC);
            case TIMESTAMPTZ -> toInstant((Long) value);
            case UUID -> new UUID(((Int128) value).high() ^ Long.MIN_VALUE, ((Int128) value).low());
        };
    }

    /** Rounds a decimal to the type's scale, drops nanoseconds, and throws if the type cannot hold the value. */
    public static Object fromJava(Type type, Object value) {
        if (type instanceof DecimalType decimal) {
            Object boxed = fitDecimal(decimal, (BigDecimal) value);
            if (boxed == null) {
                throw outOfRange(type, value);
            }
            return boxed;
        }
        return switch ((SimpleType) type) {
            case NULL, BIGINT, DOUBLE, INTERVAL -> value;
            case BOOLEAN -> (Boolean) value ? 1L : 0L;
            case TINYINT -> checkWidth(type, (Long) value, Byte.SIZE);
            case SMALLINT -> checkWidth(type, (Long) value, Short.SIZE);
            case INTEGER -> checkWidth(type, (Long) value, Integer.SIZE);
            case HUGEINT -> fromBigInteger((BigInteger) value);
            case FLOAT -> (double) ((Double) value).floatValue();
            case VARCHAR -> Bytes.of((String) value);
            case BLOB -> new Bytes((byte[]) value);
            case DATE -> Dates.checkDate(((LocalDate) value).toEpochDay());
            case TIME -> ((LocalTime) value).toNanoOfDay() / NANOSECONDS_PER_MICROSECOND;
            case TIMESTAMP -> fromInstant(((LocalDateTime) value).toInstant(ZoneOffset.UTC));
            case TIMESTAMPTZ -> fromInstant((Instant) value);
            case UUID ->
                new Int128(
                        ((UUID) value).getMostSignificantBits() ^ Long.MIN_VALUE,
                        ((UUID) value).getLeastSignificantBits());
        };
    }

    public static BigDecimal toBigDecimal(DecimalType type, Object value) {
        return value instanceof Long digits
                ? BigDecimal.valueOf(digits, type.scale())
                : new BigDecimal(((Int128) value).toBigInteger(), type.scale());
    }

    /** The boxed value, rounded half away from zero; null if it is too large. */
    public static @Nullable Object fitDecimal(DecimalType type, BigDecimal value) {
        // Deciding by magnitude first keeps a huge exponent from being multiplied out.
        long wholeDigits = value.signum() == 0 ? Long.MIN_VALUE : (long) value.precision() - value.scale();
        if (wholeDigits > type.precision() - type.scale()) {
            return null;
        }
        BigDecimal rounded =
                wholeDigits < -type.scale() ? BigDecimal.ZERO : value.setScale(type.scale(), RoundingMode.HALF_UP);
        if (rounded.precision() > type.precision()) {
            return null;
        }
        BigInteger digits = rounded.unscaledValue();
        return type.form() == Form.LONG ? Long.valueOf(digits.longValue()) : Int128.of(digits);
    }

    private static long checkWidth(Type type, long value, int bits) {
        if (value >> (bits - 1) != value >> (Long.SIZE - 1)) {
            throw outOfRange(type, value);
        }
        return value;
    }

    private static Int128 fromBigInteger(BigInteger value) {
        if (value.bitLength() >= 2 * Long.SIZE) {
            throw outOfRange(SimpleType.HUGEINT, value);
        }
        return Int128.of(value);
    }

    private static Instant toInstant(long microseconds) {
        return Instant.ofEpochSecond(
                microseconds / Dates.MICROSECONDS_PER_SECOND,
                microseconds % Dates.MICROSECONDS_PER_SECOND * NANOSECONDS_PER_MICROSECOND);
    }

    private static long fromInstant(Instant instant) {
        long secondsPerDay = Dates.MICROSECONDS_PER_DAY / Dates.MICROSECONDS_PER_SECOND;
        return Dates.timestamp(
                Math.floorDiv(instant.getEpochSecond(), secondsPerDay),
                Math.floorMod(instant.getEpochSecond(), secondsPerDay) * Dates.MICROSECONDS_PER_SECOND
                        + instant.getNano() / NANOSECONDS_PER_MICROSECOND);
    }

    private static QueryException outOfRange(Type type, Object value) {
        return new QueryException(SqlState.OUT_OF_RANGE, value + " is out of range for " + type + ".");
    }
}
