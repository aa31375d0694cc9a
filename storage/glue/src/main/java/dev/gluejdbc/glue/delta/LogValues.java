package dev.gluejdbc.glue.delta;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.JavaValues;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the values that a log has as text: those of partitions, and the bounds of columns. */
final class LogValues {
    /** Far above any real number or time, and so that none takes long to parse. */
    private static final int MAX_LENGTH = 1100;

    /** A date alone is from before its column was widened. The log does not tell a writer's zone, so no offset means UTC. */
    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral('T')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .optionalEnd()
            .optionalStart()
            .parseLenient()
            .appendOffset("+HH:mm:ss", "Z")
            .optionalEnd()
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
            .toFormatter(Locale.ROOT);

    /** The protocol's example of binary has JSON's escapes. Spark takes them as such, and delta-rs puts them into the text. */
    private static final Pattern ESCAPED_BYTES = Pattern.compile("(?:\\\\u00[0-9A-F]{2})++");

    private LogValues() {}

    /** The boxed value; null if the text is no value of this type. */
    static @Nullable Object parse(String text, Type type) {
        if (type == SimpleType.BLOB && ESCAPED_BYTES.matcher(text).matches()) {
            return new Bytes(HexFormat.of().withPrefix("\\u00").parseHex(text));
        }
        if (type == SimpleType.VARCHAR || type == SimpleType.BLOB) {
            return Bytes.of(text);
        }
        try {
            return text.length() > MAX_LENGTH || !type.isScalar()
                    ? null
                    : JavaValues.fromJava(type, toJava(text, type));
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException | QueryException unfit) {
            return null;
        }
    }

    private static Object toJava(String text, Type type) {
        if (!(type instanceof SimpleType simple)) {
            return new BigDecimal(text);
        }
        return switch (simple) {
            case BOOLEAN -> toBoolean(text);
            case FLOAT -> (double) Float.parseFloat(withJavasInfinity(text));
            case DOUBLE -> Double.parseDouble(withJavasInfinity(text));
            case DATE -> LocalDate.parse(text);
            case TIMESTAMP -> toTime(text).toLocalDateTime();
            case TIMESTAMPTZ -> Instant.from(toTime(text));
            default -> Long.parseLong(text);
        };
    }

    private static boolean toBoolean(String text) {
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw new IllegalArgumentException(text);
        }
        return Boolean.parseBoolean(text);
    }

    /** Rust writes {@code inf}. */
    private static String withJavasInfinity(String text) {
        return text.endsWith("inf") ? text.replace("inf", "Infinity") : text;
    }

    private static OffsetDateTime toTime(String text) {
        return OffsetDateTime.parse(text.replace(' ', 'T'), TIMESTAMP);
    }
}
