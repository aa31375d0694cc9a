package dev.gluejdbc.jdbc.value;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.ParameterValue;
import dev.gluejdbc.function.Casts;
import dev.gluejdbc.function.TypeNames;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.JavaValues;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.ZonedTimes;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * JDBC's conversions of Java's values to SQL's. Each value is copied, so the caller may change it afterwards.
 *
 * @param zone the session's, for casts
 */
public record JavaParameters(ZoneId zone, NestedTypes nestedTypes) {
    /** A decimal that would keep fewer digits than this is better off as a DOUBLE. */
    private static final int DOUBLE_DIGITS = 17;

    public ParameterValue of(@Nullable Object value) {
        return of(value, 0);
    }

    /** As {@code setObject} with a code from {@link Types}. A code that says nothing of a type changes nothing. */
    public ParameterValue as(@Nullable Object given, int code, OptionalInt scale) {
        ParameterValue value = of(given);
        Literal literal = value.literal();
        if (literal.isNull()) {
            return value;
        }
        if (code == Types.DECIMAL || code == Types.NUMERIC) {
            Literal number = decimal(
                    given instanceof BigDecimal exact ? exact : cell(literal).asBigDecimal());
            return ParameterValue.plain(
                    scale.isEmpty()
                            ? number
                            : cast(number, new DecimalType(DecimalType.MAX_PRECISION, scale.getAsInt())));
        }
        if (literal.type() == SimpleType.BLOB && typeOf(code).equals(Optional.of(SimpleType.VARCHAR))) {
            throw new QueryException(SqlState.INVALID_CAST, "Bytes are no text. Decode them, and pass the String.");
        }
        return typeOf(code)
                .filter(type -> type != literal.type())
                .map(type -> ParameterValue.plain(cast(value.as(type), type)))
                .orElse(value);
    }

    /** A date, time or timestamp of {@code java.sql}, by its fields in the calendar's zone or else the JVM's. */
    public static ParameterValue ofClock(java.util.@Nullable Date value, @Nullable Calendar calendar) {
        if (value == null) {
            return ParameterValue.NULL;
        }
        LocalDateTime reading = WallClock.reading(value, calendar);
        if (value instanceof Date) {
            return plain(SimpleType.DATE, reading.toLocalDate());
        }
        if (value instanceof Time) {
            return plain(SimpleType.TIME, reading.toLocalTime());
        }
        Instant instant = value.toInstant();
        return ParameterValue.depending(
                wanted -> wanted == SimpleType.TIMESTAMPTZ ? literal(wanted, instant) : timestamp(reading, wanted));
    }

    /** Without a precision, DECIMAL takes the elements as they are, where SQL's would round them to three places. */
    public Array array(String elementType, Object[] elements) {
        ParameterValue list = of(elements);
        Type type = new ListType(TypeNames.parse(elementType));
        boolean isOpen = elementType.matches("(?i)decimal|numeric")
                && list.literal().type().parts().get(0).isNumeric();
        return new GlueArray(cell(isOpen ? list.literal() : cast(list.as(type), type)));
    }

    public Struct struct(String typeName, Object[] attributes) {
        if (!(TypeNames.parse(typeName) instanceof StructType type)) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT,
                    "%s is no struct. Spell out the members, as in STRUCT(a INTEGER, b VARCHAR).".formatted(typeName));
        }
        return new GlueStruct(
                cell(cast(new NestedParameters(this, 1).tuple(attributes).as(type), type)));
    }

    private Cell cell(Literal literal) {
        return new Cell(literal.type(), Objects.requireNonNull(literal.value()), zone);
    }

    Literal cast(Literal value, Type type) {
        return value.type().equals(type) ? value : Evaluator.constant(Casts.cast(value, type, zone));
    }

    /** A value that this many collections hold. */
    public ParameterValue of(@Nullable Object value, int depth) {
        if (value == null) {
            return ParameterValue.NULL;
        }
        try {
            Optional<ParameterValue> simple = number(value).or(() -> temporal(value));
            return simple.isPresent() ? simple.get() : other(value, depth);
        } catch (SQLException failure) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT, "The value cannot be read: " + failure.getMessage(), failure);
        }
    }

    private ParameterValue other(Object value, int depth) throws SQLException {
        if (value instanceof CharSequence || value instanceof Character || value instanceof URL) {
            return text(value.toString());
        }
        if (value instanceof Boolean truth) {
            return plain(SimpleType.BOOLEAN, truth);
        }
        if (value instanceof byte[] bytes) {
            return plain(SimpleType.BLOB, bytes.clone());
        }
        if (value instanceof UUID) {
            return plain(SimpleType.UUID, value);
        }
        if (value instanceof Enum<?> constant) {
            return text(constant.name());
        }
        if (value instanceof Blob blob) {
            return of(blob.getBinaryStream());
        }
        if (value instanceof Clob clob) {
            return of(clob.getCharacterStream());
        }
        if (value instanceof InputStream stream) {
            return plain(SimpleType.BLOB, Streams.bytes(stream, Streams.ALL));
        }
        if (value instanceof Reader reader) {
            return text(Streams.text(reader, Streams.ALL));
        }
        return new NestedParameters(this, depth + 1).of(value);
    }

    /** Where nested values are shown as JSON, they are also taken as JSON. */
    private ParameterValue text(String text) {
        Literal literal = Literal.of(text);
        return new ParameterValue(
                literal, wanted -> nestedTypes.flattens(wanted) ? cast(literal, SimpleType.JSON) : literal);
    }

    private static Optional<ParameterValue> number(Object value) {
        if (!(value instanceof Number number)) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (number.getClass().getName()) {
                    case "java.lang.Byte" -> plain(SimpleType.TINYINT, number.longValue());
                    case "java.lang.Short" -> plain(SimpleType.SMALLINT, number.longValue());
                    case "java.lang.Integer" -> plain(SimpleType.INTEGER, number.longValue());
                    case "java.lang.Long" -> plain(SimpleType.BIGINT, number);
                    case "java.lang.Float" -> plain(SimpleType.FLOAT, number.doubleValue());
                    case "java.lang.Double" -> plain(SimpleType.DOUBLE, number);
                    default ->
                        number instanceof BigInteger whole
                                ? plain(
                                        whole.signum() > 0 && whole.bitLength() == 2 * Long.SIZE
                                                ? SimpleType.UHUGEINT
                                                : SimpleType.HUGEINT,
                                        whole)
                                : number instanceof BigDecimal exact ? exact(exact) : null;
                });
    }

    /** Like a literal, one with more digits than a DECIMAL has is a DOUBLE, unless it is cast to a DECIMAL or stored in one. */
    private static ParameterValue exact(BigDecimal value) {
        Literal fitted = decimal(value);
        return value.stripTrailingZeros().precision() <= DecimalType.MAX_PRECISION
                ? ParameterValue.plain(fitted)
                : ParameterValue.depending(wanted ->
                        wanted instanceof DecimalType ? fitted : literal(SimpleType.DOUBLE, value.doubleValue()));
    }

    /** One of more digits than a DECIMAL has loses the last of its fraction. */
    private static Literal decimal(BigDecimal value) {
        long wholeDigits = value.signum() == 0 ? 0 : (long) value.precision() - value.scale();
        long room = DecimalType.MAX_PRECISION - Math.max(0, wholeDigits);
        if (room < 0 || (value.scale() > room && value.signum() != 0 && wholeDigits + room < DOUBLE_DIGITS)) {
            if (Double.isInfinite(value.doubleValue())) {
                throw new QueryException(SqlState.OUT_OF_RANGE, "The number is too large for a DOUBLE.");
            }
            return literal(SimpleType.DOUBLE, value.doubleValue());
        }
        int scale = (int) Math.max(0, Math.min(value.scale(), room));
        BigDecimal fitted = value.setScale(scale, RoundingMode.HALF_UP);
        // Rounding up can carry into one more digit.
        return fitted.precision() > DecimalType.MAX_PRECISION
                ? decimal(fitted)
                : literal(new DecimalType(Math.max(fitted.precision(), scale), scale), fitted);
    }

    private static Optional<ParameterValue> temporal(Object value) {
        if (value instanceof java.util.Date date) {
            return Optional.of(ofClock(date, null));
        }
        if (value instanceof Calendar calendar) {
            return Optional.of(ofClock(new Timestamp(calendar.getTimeInMillis()), calendar));
        }
        if (value instanceof LocalDateTime local) {
            return Optional.of(ParameterValue.depending(wanted -> timestamp(local, wanted)));
        }
        if (value instanceof LocalTime) {
            return Optional.of(ParameterValue.depending(
                    wanted -> literal(wanted == SimpleType.TIME_NS ? wanted : SimpleType.TIME, value)));
        }
        if (value instanceof Instant || value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
            return Optional.of(plain(SimpleType.TIMESTAMPTZ, Instant.from((Temporal) value)));
        }
        if (value instanceof Duration || value instanceof Period) {
            return Optional.of(plain(SimpleType.INTERVAL, interval(value)));
        }
        if (value instanceof OffsetTime time && Math.abs(time.getOffset().getTotalSeconds()) > ZonedTimes.MAX_OFFSET) {
            throw new QueryException(SqlState.OUT_OF_RANGE, "The offset of " + time + " must be under 16 hours.");
        }
        return value instanceof LocalDate || value instanceof OffsetTime
                ? Optional.of(plain(value instanceof LocalDate ? SimpleType.DATE : SimpleType.TIMETZ, value))
                : Optional.empty();
    }

    private static Interval interval(Object amount) {
        try {
            if (amount instanceof Period period) {
                return new Interval(
                        Math.toIntExact(period.toTotalMonths()), Math.toIntExact(period.get(ChronoUnit.DAYS)), 0);
            }
            Duration duration = (Duration) amount;
            return new Interval(
                    0,
                    0,
                    Math.addExact(
                            Math.multiplyExact(duration.getSeconds(), TimeUnit.SECONDS.toMicros(1)),
                            TimeUnit.NANOSECONDS.toMicros(duration.getNano())));
        } catch (ArithmeticException tooLong) {
            throw new QueryException(SqlState.OUT_OF_RANGE, amount + " is out of range for INTERVAL.", tooLong);
        }
    }

    /** Nanoseconds are kept only on request: beside them, a column of microseconds would be cast and could overflow. */
    private static Literal timestamp(LocalDateTime reading, Type wanted) {
        return literal(wanted == SimpleType.TIMESTAMP_NS ? wanted : SimpleType.TIMESTAMP, reading);
    }

    private static Optional<Type> typeOf(int code) {
        return Optional.ofNullable(
                switch (code) {
                    case Types.BIT, Types.BOOLEAN -> SimpleType.BOOLEAN;
                    case Types.TINYINT -> SimpleType.TINYINT;
                    case Types.SMALLINT -> SimpleType.SMALLINT;
                    case Types.INTEGER -> SimpleType.INTEGER;
                    case Types.BIGINT -> SimpleType.BIGINT;
                    case Types.REAL -> SimpleType.FLOAT;
                    case Types.FLOAT, Types.DOUBLE -> SimpleType.DOUBLE;
                    case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.CLOB -> SimpleType.VARCHAR;
                    case Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR, Types.NCLOB -> SimpleType.VARCHAR;
                    case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> SimpleType.BLOB;
                    case Types.DATE -> SimpleType.DATE;
                    case Types.TIME -> SimpleType.TIME;
                    case Types.TIME_WITH_TIMEZONE -> SimpleType.TIMETZ;
                    case Types.TIMESTAMP -> SimpleType.TIMESTAMP;
                    case Types.TIMESTAMP_WITH_TIMEZONE -> SimpleType.TIMESTAMPTZ;
                    default -> null;
                });
    }

    private static ParameterValue plain(Type type, Object value) {
        return ParameterValue.plain(literal(type, value));
    }

    private static Literal literal(Type type, Object value) {
        return new Literal(type, JavaValues.fromJava(type, value));
    }
}
