package dev.gluejdbc.jdbc.value;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.function.Casts;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.JavaValues;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.ValueText;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.sql.Array;
import java.sql.Date;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A value of a result, not NULL, and JDBC's conversions of it. A fraction is cut off on the way to an integer; a value
 * that does not fit is an error.
 *
 * @param zone the session's, in which an instant has its date and time of day
 */
public record Cell(Type type, Object boxed, ZoneId zone) {
    private static final int MAX_LONG_DIGITS = 19;

    /** What {@code getObject} gives. */
    public Object asObject() {
        return as(JdbcType.of(type).javaClass());
    }

    public <T> T as(Class<T> target) {
        return target.cast(convert(target));
    }

    Literal literal() {
        return new Literal(type, boxed);
    }

    public String asString() {
        return ValueText.format(type, boxed, zone);
    }

    /** The boxed elements, entries or members of a nested value. */
    List<@Nullable Object> parts() {
        return ((Items) boxed).values();
    }

    /** What {@code getObject} would give for one of them. */
    @Nullable
    Object partAsObject(Type partType, @Nullable Object part) {
        return part == null ? null : new Cell(partType, part, zone).asObject();
    }

    public boolean asBoolean() {
        if (isText()) {
            return (Boolean) parse(SimpleType.BOOLEAN);
        }
        return asDouble() != 0;
    }

    /** The value as an integer from {@code -max - 1} to {@code max}. */
    public long asInteger(long max) {
        BigDecimal number = exactNumber();
        // By magnitude first: text such as 1e999999999 must not be multiplied out.
        long wholeDigits = (long) number.precision() - number.scale();
        if (number.signum() == 0 || wholeDigits <= 0) {
            return 0;
        }
        if (wholeDigits <= MAX_LONG_DIGITS) {
            BigInteger whole = number.toBigInteger();
            if (whole.bitLength() <= BigInteger.valueOf(max).bitLength()) {
                return whole.longValue();
            }
        }
        throw new QueryException(
                SqlState.OUT_OF_RANGE,
                "%s is outside %d to %d. Read it with a wider getter.".formatted(quoted(), -max - 1, max));
    }

    public double asDouble() {
        if (boxed instanceof Double number) {
            return number;
        }
        return isText() ? (Double) parse(SimpleType.DOUBLE) : asBigDecimal().doubleValue();
    }

    public float asFloat() {
        double number = asDouble();
        if (Double.isFinite(number) && Float.isInfinite((float) number)) {
            throw new QueryException(SqlState.OUT_OF_RANGE, quoted() + " does not fit a float. Use getDouble.");
        }
        return (float) number;
    }

    public BigDecimal asBigDecimal() {
        if (type instanceof DecimalType decimal) {
            return JavaValues.toBigDecimal(decimal, boxed);
        }
        if (type == SimpleType.UHUGEINT) {
            return new BigDecimal((BigInteger) java());
        }
        if (type == SimpleType.BOOLEAN || type.isInteger()) {
            return boxed instanceof Int128 wide
                    ? new BigDecimal(wide.toBigInteger())
                    : BigDecimal.valueOf((Long) boxed);
        }
        if (!isText() && !type.isFloatingPoint()) {
            throw cannotBe("a number");
        }
        try {
            return new BigDecimal(asString().strip());
        } catch (NumberFormatException notANumber) {
            throw cannotBe("an exact number");
        }
    }

    public byte[] asBytes() {
        if (boxed instanceof Bytes bytes) {
            return bytes.array();
        }
        throw cannotBe("bytes");
    }

    public Date asDate(@Nullable Calendar calendar) {
        return new Date(
                WallClock.epochMilliseconds(seenIn(calendar).asLocalDate().atStartOfDay(), calendar));
    }

    public Time asTime(@Nullable Calendar calendar) {
        return new Time(
                WallClock.epochMilliseconds(seenIn(calendar).asLocalTime().atDate(LocalDate.EPOCH), calendar));
    }

    /** An instant stays the same instant, whatever the calendar. */
    public Timestamp asTimestamp(@Nullable Calendar calendar) {
        if (type == SimpleType.TIMESTAMPTZ) {
            return Timestamp.from(asZoned().toInstant());
        }
        LocalDateTime local = isTimeOfDay() ? asLocalTime().atDate(LocalDate.EPOCH) : asLocalDateTime();
        Timestamp timestamp = new Timestamp(WallClock.epochMilliseconds(local, calendar));
        timestamp.setNanos(local.get(ChronoField.NANO_OF_SECOND));
        return timestamp;
    }

    /** The shortest text of a large double, which {@link #asBigDecimal} gives, ends in zeros that its value lacks. */
    private BigDecimal exactNumber() {
        return boxed instanceof Double number && Double.isFinite(number) ? new BigDecimal(number) : asBigDecimal();
    }

    /** An instant has its date and time of day in the calendar's zone, if there is one. */
    private Cell seenIn(@Nullable Calendar calendar) {
        return calendar == null
                ? this
                : new Cell(type, boxed, calendar.getTimeZone().toZoneId());
    }

    private LocalDate asLocalDate() {
        return type == SimpleType.DATE ? (LocalDate) java() : asLocalDateTime().toLocalDate();
    }

    private LocalTime asLocalTime() {
        if (isText()) {
            return (LocalTime) parse(SimpleType.TIME);
        }
        if (type == SimpleType.TIMETZ) {
            return asOffsetTime().toLocalTime();
        }
        return isTimeOfDay() ? (LocalTime) java() : asLocalDateTime().toLocalTime();
    }

    private boolean isTimeOfDay() {
        return type == SimpleType.TIME || type == SimpleType.TIME_NS || type == SimpleType.TIMETZ;
    }

    private OffsetTime asOffsetTime() {
        return (OffsetTime) parse(SimpleType.TIMETZ);
    }

    private Map<?, ?> asMap() {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        List<Type> types = type.parts();
        for (Object entry : parts()) {
            List<@Nullable Object> pair = ((Items) Objects.requireNonNull(entry)).values();
            map.put(partAsObject(types.get(0), pair.get(0)), partAsObject(types.get(1), pair.get(1)));
        }
        return map;
    }

    private Map<String, ?> asMembers(StructType struct) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (StructType.Member member : struct.members()) {
            members.put(member.name(), partAsObject(member.type(), parts().get(members.size())));
        }
        return members;
    }

    /** Each element is converted as a getter of the array's component class would. */
    private Object asArray(Class<?> target) {
        Class<?> component = target.getComponentType();
        if (!(type instanceof ListType list)
                || (component.isPrimitive() && parts().stream().anyMatch(Objects::isNull))) {
            throw cannotBe(target);
        }
        Class<?> wrapper = MethodType.methodType(component).wrap().returnType();
        Object array = java.lang.reflect.Array.newInstance(component, parts().size());
        for (int index = 0; index < parts().size(); index++) {
            Object part = parts().get(index);
            java.lang.reflect.Array.set(
                    array, index, part == null ? null : new Cell(list.element(), part, zone).as(wrapper));
        }
        return array;
    }

    private List<?> asList(Class<?> target) {
        if (!(type instanceof ListType)) {
            throw cannotBe(target);
        }
        return new ArrayList<>(Arrays.asList(as(Object[].class)));
    }

    private Object asNested(Class<?> target) {
        if (target == Map.class && type instanceof StructType struct && !struct.isUnnamed()) {
            return asMembers(struct);
        }
        if (JdbcType.of(type).javaClass() != target) {
            throw cannotBe(target);
        }
        return target == Array.class ? new GlueArray(this) : target == Struct.class ? new GlueStruct(this) : asMap();
    }

    private LocalDateTime asLocalDateTime() {
        Object value = isText() ? parse(SimpleType.TIMESTAMP) : java();
        if (value instanceof LocalDateTime local) {
            return local;
        }
        if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        }
        if (value instanceof Instant instant) {
            return LocalDateTime.ofInstant(instant, zone);
        }
        throw cannotBe("a date or time");
    }

    private ZonedDateTime asZoned() {
        Object value = isText() ? parse(SimpleType.TIMESTAMPTZ) : java();
        return value instanceof Instant instant
                ? instant.atZone(zone)
                : asLocalDateTime().atZone(zone);
    }

    private UUID asUuid() {
        if (type != SimpleType.UUID && !isText()) {
            throw cannotBe("a UUID");
        }
        return (UUID) parse(SimpleType.UUID);
    }

    private URL asUrl() {
        try {
            return new URI(asString()).toURL();
        } catch (URISyntaxException | MalformedURLException | IllegalArgumentException notAbsolute) {
            throw cannotBe("a URL");
        }
    }

    private Calendar asCalendar() {
        Calendar calendar = new GregorianCalendar();
        calendar.setTime(asTimestamp(null));
        return calendar;
    }

    /** A month has no fixed length, so only a {@link Period} can hold one. */
    private Duration asDuration() {
        Interval interval = (Interval) parse(SimpleType.INTERVAL);
        if (interval.months() != 0) {
            throw cannotBe(Duration.class);
        }
        return Duration.ofDays(interval.days()).plus(interval.microseconds(), ChronoUnit.MICROS);
    }

    private Period asPeriod() {
        Interval interval = (Interval) parse(SimpleType.INTERVAL);
        if (interval.microseconds() != 0) {
            throw cannotBe(Period.class);
        }
        return Period.of(0, interval.months(), interval.days()).normalized();
    }

    private Object convert(Class<?> target) {
        return switch (target.getName()) {
            case "java.lang.Object" -> asObject();
            case "java.lang.String" -> asString();
            case "java.lang.Boolean" -> asBoolean();
            case "java.lang.Byte" -> Byte.valueOf((byte) asInteger(Byte.MAX_VALUE));
            case "java.lang.Short" -> Short.valueOf((short) asInteger(Short.MAX_VALUE));
            case "java.lang.Integer" -> Integer.valueOf((int) asInteger(Integer.MAX_VALUE));
            case "java.lang.Long" -> Long.valueOf(asInteger(Long.MAX_VALUE));
            case "java.lang.Float" -> Float.valueOf(asFloat());
            case "java.lang.Double" -> Double.valueOf(asDouble());
            case "java.math.BigDecimal" -> asBigDecimal();
            case "java.math.BigInteger" ->
                isText() ? parse(SimpleType.HUGEINT) : exactNumber().toBigInteger();
            case "[B" -> type instanceof ListType ? asArray(target) : asBytes();
            case "java.sql.Blob" -> new GlueBlob(asBytes());
            case "java.sql.Clob", "java.sql.NClob" -> new GlueClob(asString());
            case "java.net.URL" -> asUrl();
            case "java.util.Calendar" -> asCalendar();
            case "java.time.Duration" -> asDuration();
            case "java.time.Period" -> asPeriod();
            case "java.sql.Date" -> asDate(null);
            case "java.sql.Time" -> asTime(null);
            case "java.sql.Timestamp", "java.util.Date" -> asTimestamp(null);
            case "java.time.LocalDate" -> asLocalDate();
            case "java.time.LocalTime" -> asLocalTime();
            case "java.time.LocalDateTime" -> asLocalDateTime();
            case "java.time.Instant" -> asZoned().toInstant();
            case "java.time.OffsetDateTime" -> asZoned().toOffsetDateTime();
            case "java.time.ZonedDateTime" -> asZoned();
            case "java.time.OffsetTime" -> asOffsetTime();
            case "java.sql.Array", "java.sql.Struct", "java.util.Map" -> asNested(target);
            case "java.util.UUID" -> asUuid();
            case "dev.gluejdbc.jdbc.value.JsonText" -> new JsonText((String) parse(SimpleType.JSON));
            case "java.util.List", "java.util.Collection" -> asList(target);
            default -> target.isArray() ? asArray(target) : asSupertype(target);
        };
    }

    private Object asSupertype(Class<?> target) {
        Object value = asObject();
        if (!target.isInstance(value)) {
            throw cannotBe(target);
        }
        return value;
    }

    /** Getters read JSON and a VARIANT as they read text: by a cast. */
    private boolean isText() {
        return type == SimpleType.VARCHAR || type == SimpleType.JSON || type == SimpleType.VARIANT;
    }

    private Object java() {
        return JavaValues.toJava(type, boxed);
    }

    /** Text means to a getter what it means to a CAST. */
    private Object parse(Type target) {
        Literal cast = Evaluator.constant(Casts.cast(literal(), target, zone));
        if (cast.value() == null) {
            throw cannotBe("a " + target);
        }
        return JavaValues.toJava(target, cast.value());
    }

    private QueryException cannotBe(Class<?> target) {
        return cannotBe(target.getTypeName());
    }

    private QueryException cannotBe(String wanted) {
        return new QueryException(
                SqlState.INVALID_CAST, "The %s %s cannot be read as %s.".formatted(type, quoted(), wanted));
    }

    private String quoted() {
        return "'" + QueryException.abridged(asString()) + "'";
    }
}
