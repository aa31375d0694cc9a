package dev.gluejdbc.trino;

import static dev.gluejdbc.type.Interval.MICROSECONDS_PER_DAY;
import static java.util.stream.Collectors.joining;

import dev.gluejdbc.expression.ExpressionText;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.JavaValues;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Constants and names in Trino's SQL. */
public final class TrinoLiterals {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSS", Locale.ROOT);
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private TrinoLiterals() {}

    /** A quoted identifier. Trino ignores its case all the same. */
    public static String name(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A string. All but printable ASCII is escaped, so that nothing on the way can change it. */
    public static String text(String text) {
        String doubled = text.replace("'", "''");
        if (text.chars().allMatch(TrinoLiterals::isPrintable)) {
            return "'" + doubled + "'";
        }
        return doubled.codePoints().mapToObj(TrinoLiterals::escaped).collect(joining("", "U&'", "'"));
    }

    /** A boxed value, with the Trino type that stands for its own. */
    public static String of(Type type, @Nullable Object value) {
        TrinoTypes.check(type);
        if (value == null) {
            return TrinoTypes.cast("NULL", type);
        }
        if (value instanceof Items items) {
            return TrinoTypes.cast(nested(type, items.values()), type);
        }
        if (type instanceof DecimalType) {
            return decimal(type, (BigDecimal) JavaValues.toJava(type, value));
        }
        return switch ((SimpleType) type) {
            case BOOLEAN -> (Long) value != 0 ? "true" : "false";
            case INTEGER -> (Long) value >= 0 ? value.toString() : "INTEGER '" + value + "'";
            case TINYINT, SMALLINT, BIGINT -> type + " '" + value + "'";
            case UBIGINT -> ubigint((Int128) value);
            case HUGEINT -> hugeint(value);
            case FLOAT -> "REAL '" + ((Double) value).floatValue() + "'";
            case DOUBLE -> "DOUBLE '" + value + "'";
            case VARCHAR, JSON -> text(value.toString());
            case BLOB -> "X'" + HexFormat.of().formatHex(((Bytes) value).array()) + "'";
            case DATE -> "DATE '" + day(type, value, (Long) value) + "'";
            case TIME -> time((Long) value);
            case TIMESTAMP, TIMESTAMP_S, TIMESTAMP_MS -> "TIMESTAMP '" + timestamp(type, (Long) value) + "'";
            case TIMESTAMPTZ -> "TIMESTAMP '" + timestamp(type, (Long) value) + " UTC'";
            case UUID -> "UUID '" + JavaValues.toJava(type, value) + "'";
            case INTERVAL -> interval((Interval) value);
            default -> throw outOfRange(type, value);
        };
    }

    private static boolean isPrintable(int character) {
        return character >= ' ' && character <= '~';
    }

    private static String escaped(int character) {
        if (isPrintable(character) && character != '\\') {
            return Character.toString(character);
        }
        String digits = HexFormat.of().withUpperCase().toHexDigits(character);
        return Character.isBmpCodePoint(character) ? "\\" + digits.substring(4) : "\\+" + digits.substring(2);
    }

    private static String decimal(Type type, BigDecimal number) {
        return TrinoTypes.cast("'" + number.toPlainString() + "'", type);
    }

    private static String interval(Interval value) {
        return TrinoIntervals.of(
                Integer.toString(value.months()),
                Integer.toString(value.days()),
                of(SimpleType.BIGINT, value.microseconds()));
    }

    private static String ubigint(Int128 value) {
        if (value.low() < 0) {
            throw outOfRange(SimpleType.UBIGINT, value);
        }
        return of(SimpleType.BIGINT, value.low());
    }

    private static String hugeint(Object value) {
        BigDecimal number = new BigDecimal((BigInteger) JavaValues.toJava(SimpleType.HUGEINT, value));
        if (number.precision() > DecimalType.MAX_PRECISION) {
            throw outOfRange(SimpleType.HUGEINT, value);
        }
        return decimal(SimpleType.HUGEINT, number);
    }

    private static LocalDate day(Type type, Object value, long day) {
        if (day < FIRST_DAY || day > LAST_DAY) {
            throw outOfRange(type, value);
        }
        return LocalDate.ofEpochDay(day);
    }

    private static String time(long microseconds) {
        if (microseconds == MICROSECONDS_PER_DAY) {
            throw outOfRange(SimpleType.TIME, microseconds);
        }
        return "TIME '" + clock(microseconds) + "'";
    }

    private static String timestamp(Type type, long microseconds) {
        return day(type, microseconds, Math.floorDiv(microseconds, MICROSECONDS_PER_DAY)) + " "
                + clock(Math.floorMod(microseconds, MICROSECONDS_PER_DAY));
    }

    private static String clock(long microseconds) {
        return TIME.format((LocalTime) JavaValues.toJava(SimpleType.TIME, microseconds));
    }

    private static String nested(Type type, List<@Nullable Object> values) {
        if (type instanceof ListType list) {
            return array(list.element(), values);
        }
        if (type instanceof MapType map) {
            return values.isEmpty() ? "map()" : "map_from_entries(" + array(map.entry(), values) + ")";
        }
        List<Type> types = type.parts();
        return IntStream.range(0, values.size())
                .mapToObj(index -> of(types.get(index), values.get(index)))
                .collect(joining(", ", "ROW(", ")"));
    }

    private static String array(Type element, List<@Nullable Object> values) {
        return Templates.array(values.stream().map(value -> of(element, value)).toList());
    }

    private static Untranslatable outOfRange(Type type, Object value) {
        return new Untranslatable(
                "the constant " + ExpressionText.of(new Literal(type, value)) + " is outside Trino's range");
    }
}
