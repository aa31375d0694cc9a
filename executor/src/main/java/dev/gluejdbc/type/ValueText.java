package dev.gluejdbc.type;

import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.BLOB;
import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.FLOAT;
import static dev.gluejdbc.type.SimpleType.INTEGER;
import static dev.gluejdbc.type.SimpleType.INTERVAL;
import static dev.gluejdbc.type.SimpleType.JSON;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.UBIGINT;
import static dev.gluejdbc.type.SimpleType.UINTEGER;
import static dev.gluejdbc.type.SimpleType.VARCHAR;
import static dev.gluejdbc.type.SimpleType.VARIANT;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.gluejdbc.memory.WorkingMemory;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

/** Values as text, exactly as a cast to VARCHAR gives them. */
public final class ValueText {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private ValueText() {}

    /** The text of a boxed value that is not NULL. Only a TIMESTAMPTZ depends on the zone. */
    public static String format(Type type, Object value, ZoneId zone) {
        if (type instanceof DecimalType decimal) {
            if (value instanceof Long digits) {
                return appendDecimal(new StringBuilder(), digits, decimal).toString();
            }
            String text = JavaValues.toBigDecimal(decimal, value).toPlainString();
            // A type with no digits before the point shows none.
            return decimal.scale() == decimal.precision() ? text.replace("0.", ".") : text;
        }
        if (value instanceof Items items) {
            if (type instanceof ListType list && list.element() == SimpleType.JSON && list.length() == 0) {
                // Without quotes the text is JSON again.
                return items.values().stream()
                        .map(element -> Objects.toString(element, "NULL"))
                        .collect(Collectors.joining(", ", "[", "]"));
            }
            return NestedText.format(type, items.values(), zone);
        }
        return switch ((SimpleType) type) {
            case NULL -> "NULL";
            case BOOLEAN -> (Long) value != 0 ? "true" : "false";
            case TINYINT, SMALLINT, INTEGER, BIGINT, UTINYINT, USMALLINT, UINTEGER, VARCHAR, JSON -> value.toString();
            case HUGEINT, UBIGINT, UHUGEINT, UUID ->
                JavaValues.toJava(type, value).toString();
            case FLOAT, DOUBLE -> floatingPoint((Double) value, type == SimpleType.FLOAT);
            case BLOB -> blob((Bytes) value);
            case DATE -> appendDate(new StringBuilder(), (Long) value).toString();
            case TIME -> time((Long) value);
            case TIME_NS -> withNanoseconds((Long) value, ValueText::time);
            case TIMETZ -> zonedTime((Long) value);
            case TIMESTAMP, TIMESTAMP_S, TIMESTAMP_MS -> timestamp((Long) value);
            case TIMESTAMP_NS ->
                Dates.isFinite((Long) value)
                        ? withNanoseconds((Long) value, ValueText::timestamp)
                        : timestamp((Long) value);
            case VARIANT -> NestedText.variant((Variant) value, zone);
            case TIMESTAMPTZ -> instant((Long) value, zone);
            case INTERVAL -> interval((Interval) value);
        };
    }

    /** For a decimal of at most 18 digits, which are given without their point. */
    public static StringBuilder appendDecimal(StringBuilder text, long digits, DecimalType type) {
        if (type.scale() == 0) {
            return text.append(digits);
        }
        appendPadded(
                digits < 0 ? text.append('-') : text, Math.abs(digits), Math.min(type.precision(), type.scale() + 1));
        return text.insert(text.length() - type.scale(), '.');
    }

    public static StringBuilder appendDate(StringBuilder text, long days) {
        if (Math.abs(days) >= Dates.INFINITE_DATE) {
            return text.append(days < 0 ? "-infinity" : "infinity");
        }
        long year = Dates.year(days);
        appendPadded(text, year > 0 ? year : 1 - year, 4).append('-');
        appendPadded(text, Dates.month(days), 2).append('-');
        appendPadded(text, Dates.day(days), 2);
        return year > 0 ? text : text.append(" (BC)");
    }

    public static StringBuilder appendTimestamp(StringBuilder text, long timestamp) {
        appendDate(text, Dates.dateOf(timestamp));
        return Dates.isFinite(timestamp) ? appendTime(text.append(' '), Dates.timeOf(timestamp)) : text;
    }

    /** As {@link #padded}, for a width of at most 19. */
    public static StringBuilder appendPadded(StringBuilder text, long number, int width) {
        if (width == 2 && number < 100) {
            return text.append((char) ('0' + number / 10)).append((char) ('0' + number % 10));
        }
        long least = 1;
        for (int digits = 1; digits < width; digits++) {
            least *= 10;
            if (number < least) {
                text.append('0');
            }
        }
        return text.append(number);
    }

    /** An offset from UTC, such as {@code +01} or {@code -04:30}. Seconds are dropped. */
    public static String offset(int seconds) {
        int minutes = Math.abs(seconds) / 60;
        return (seconds < 0 ? "-" : "+")
                + padded(minutes / 60, 2)
                + (minutes % 60 == 0 ? "" : ":" + padded(minutes % 60, 2));
    }

    /** A number that is not negative, with leading zeros up to the width. */
    public static String padded(long number, int width) {
        String digits = Long.toString(number);
        return digits.length() >= width ? digits : "0".repeat(width - digits.length()) + digits;
    }

    private static String floatingPoint(double value, boolean single) {
        String sign = Double.doubleToRawLongBits(value) < 0 ? "-" : "";
        if (!Double.isFinite(value)) {
            return sign + (Double.isNaN(value) ? "nan" : "inf");
        }
        BigDecimal shortest = shortestDigits(Math.abs(value), single);
        int exponent = shortest.precision() - shortest.scale() - 1;
        if (exponent >= -4 && exponent < 16) {
            return sign + shortest.toPlainString() + (shortest.scale() > 0 ? "" : ".0");
        }
        return sign
                + shortest.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + padded(Math.abs(exponent), 2);
    }

    /** The fewest digits that read back as the value. The JDK's own are not always that before version 19. */
    static BigDecimal shortestDigits(double value, boolean single) {
        BigDecimal digits = new BigDecimal(
                        single ? NumberOutput.toString((float) value, true) : NumberOutput.toString(value, true))
                .stripTrailingZeros();
        if (value >= (single ? Float.MIN_NORMAL : Double.MIN_NORMAL)) {
            return digits;
        }
        // Jackson gives at least two digits, one more than the tiniest values need.
        BigDecimal oneDigit = digits.round(new MathContext(1)).stripTrailingZeros();
        return (single ? oneDigit.floatValue() : oneDigit.doubleValue()) == value ? oneDigit : digits;
    }

    private static String blob(Bytes value) {
        WorkingMemory.requireRoomForText(2L * value.array().length);
        StringBuilder text = new StringBuilder();
        for (byte octet : value.array()) {
            if (octet >= ' ' && octet <= '~' && octet != '\\' && octet != '\'' && octet != '"') {
                text.append((char) octet);
            } else {
                text.append("\\x").append(HEX.toHexDigits(octet));
            }
        }
        return text.toString();
    }

    private static String time(long microseconds) {
        return appendTime(new StringBuilder(), microseconds).toString();
    }

    /** Also for the time in an interval, which may be negative or longer than a day. */
    private static StringBuilder appendTime(StringBuilder text, long microseconds) {
        long seconds = Math.abs(microseconds / Dates.MICROSECONDS_PER_SECOND);
        appendPadded(microseconds < 0 ? text.append('-') : text, seconds / 3600, 2)
                .append(':');
        appendPadded(text, seconds / 60 % 60, 2).append(':');
        appendPadded(text, seconds % 60, 2);
        return appendFraction(text, Math.abs(microseconds % Dates.MICROSECONDS_PER_SECOND), 6);
    }

    private static StringBuilder appendFraction(StringBuilder text, long fraction, int width) {
        if (fraction == 0) {
            return text;
        }
        return fraction % 10 == 0
                ? appendFraction(text, fraction / 10, width - 1)
                : appendPadded(text.append('.'), fraction, width);
    }

    private static String withNanoseconds(long nanoseconds, LongFunction<String> ofMicroseconds) {
        long perSecond = Dates.MICROSECONDS_PER_SECOND * Dates.NANOSECONDS_PER_MICROSECOND;
        return ofMicroseconds.apply(Math.floorDiv(nanoseconds, perSecond) * Dates.MICROSECONDS_PER_SECOND)
                + appendFraction(new StringBuilder(), Math.floorMod(nanoseconds, perSecond), 9);
    }

    private static String zonedTime(long zoned) {
        int offset = ZonedTimes.offset(zoned);
        String zone = offset % 60 == 0
                ? offset(offset)
                : (offset < 0 ? "" : "+") + time(offset * Dates.MICROSECONDS_PER_SECOND);
        return time(ZonedTimes.time(zoned)) + zone;
    }

    private static String timestamp(long timestamp) {
        return appendTimestamp(new StringBuilder(), timestamp).toString();
    }

    private static String instant(long instant, ZoneId zone) {
        String local = timestamp(Zones.toLocal(instant, zone));
        return Dates.isFinite(instant) ? local + offset(Zones.offsetSeconds(instant, zone)) : local;
    }

    private static String interval(Interval value) {
        StringJoiner parts = new StringJoiner(" ");
        addCount(parts, value.months() / 12, "year");
        addCount(parts, value.months() % 12, "month");
        addCount(parts, value.days(), "day");
        if (value.microseconds() != 0 || parts.length() == 0) {
            parts.add(time(value.microseconds()));
        }
        return parts.toString();
    }

    private static void addCount(StringJoiner parts, int count, String unit) {
        if (count != 0) {
            parts.add(count + " " + unit + (count == 1 || count == -1 ? "" : "s"));
        }
    }
}
