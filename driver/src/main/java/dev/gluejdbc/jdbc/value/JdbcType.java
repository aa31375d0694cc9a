package dev.gluejdbc.jdbc.value;

import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one of our types appears in JDBC. Result metadata, {@code getColumns} and {@code getTypeInfo} all ask here.
 *
 * @param code from {@link Types}
 * @param javaClass what {@code getObject} gives
 * @param precision the most digits of a number, or the most characters of anything else
 */
public record JdbcType(int code, Class<?> javaClass, int precision, int scale, int displaySize) {
    private static final int UNLIMITED = Integer.MAX_VALUE;

    public static JdbcType of(Type type) {
        if (type instanceof DecimalType decimal) {
            // A sign, a point and perhaps a zero before it.
            int displaySize =
                    decimal.precision() + (decimal.scale() == 0 ? 1 : decimal.scale() < decimal.precision() ? 2 : 3);
            return new JdbcType(Types.DECIMAL, BigDecimal.class, decimal.precision(), decimal.scale(), displaySize);
        }
        if (type instanceof ListType) {
            return sized(Types.ARRAY, Array.class, UNLIMITED);
        }
        if (type instanceof StructType) {
            return sized(Types.STRUCT, Struct.class, UNLIMITED);
        }
        if (!(type instanceof SimpleType simple)) {
            return sized(Types.OTHER, type instanceof MapType ? Map.class : String.class, UNLIMITED);
        }
        return switch (simple) {
            case NULL -> new JdbcType(Types.NULL, Object.class, 0, 0, 4);
            case BOOLEAN -> new JdbcType(Types.BOOLEAN, Boolean.class, 1, 0, 5);
            case TINYINT -> integer(Types.TINYINT, Integer.class, 3);
            case SMALLINT -> integer(Types.SMALLINT, Integer.class, 5);
            case INTEGER -> integer(Types.INTEGER, Integer.class, 10);
            case BIGINT -> integer(Types.BIGINT, Long.class, 19);
            // It has a 39th digit, but tools refuse decimals of more than 38, and sums of integers have this type.
            case HUGEINT -> new JdbcType(Types.DECIMAL, BigDecimal.class, DecimalType.MAX_PRECISION, 0, 40);
            // Each unsigned integer appears as the least signed type that holds it.
            case UTINYINT -> integer(Types.SMALLINT, Integer.class, 3);
            case USMALLINT -> integer(Types.INTEGER, Integer.class, 5);
            case UINTEGER -> integer(Types.BIGINT, Long.class, 10);
            case UBIGINT -> integer(Types.DECIMAL, BigDecimal.class, 20);
            case UHUGEINT -> new JdbcType(Types.DECIMAL, BigDecimal.class, DecimalType.MAX_PRECISION, 0, 39);
            case FLOAT -> new JdbcType(Types.REAL, Float.class, 9, 0, 19);
            case DOUBLE -> new JdbcType(Types.DOUBLE, Double.class, 17, 0, 24);
            case VARCHAR, JSON, VARIANT -> sized(Types.VARCHAR, String.class, UNLIMITED);
            case BLOB -> sized(Types.VARBINARY, byte[].class, UNLIMITED);
            case DATE -> sized(Types.DATE, Date.class, 10);
            case TIME -> clock(Types.TIME, Time.class, 15, 6);
            case TIME_NS -> clock(Types.TIME, Time.class, 18, 9);
            case TIMETZ -> clock(Types.TIME_WITH_TIMEZONE, OffsetTime.class, 21, 6);
            case TIMESTAMP_S -> clock(Types.TIMESTAMP, Timestamp.class, 19, 0);
            case TIMESTAMP_MS -> clock(Types.TIMESTAMP, Timestamp.class, 23, 3);
            case TIMESTAMP -> clock(Types.TIMESTAMP, Timestamp.class, 26, 6);
            case TIMESTAMP_NS -> clock(Types.TIMESTAMP, Timestamp.class, 29, 9);
            case TIMESTAMPTZ -> clock(Types.TIMESTAMP_WITH_TIMEZONE, OffsetDateTime.class, 32, 6);
            case INTERVAL -> sized(Types.VARCHAR, String.class, 70);
            case UUID -> sized(Types.VARCHAR, String.class, 36);
        };
    }

    public static boolean isSigned(Type type) {
        return type.isNumeric() && !type.isUnsigned();
    }

    public static boolean isCaseSensitive(Type type) {
        return type == SimpleType.VARCHAR || type == SimpleType.JSON;
    }

    public boolean isNumeric() {
        return Number.class.isAssignableFrom(javaClass);
    }

    /** The scale, for the types that have one. */
    @Nullable
    public Integer fractionDigits() {
        return switch (code) {
            case Types.REAL, Types.DOUBLE -> null;
            case Types.TIME, Types.TIME_WITH_TIMEZONE, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> scale;
            default -> isNumeric() ? scale : null;
        };
    }

    /** The base in which a number's precision is counted. */
    @Nullable
    public Integer radix() {
        return isNumeric() ? 10 : null;
    }

    /** The most bytes of a text or of binary data. */
    @Nullable
    public Integer octetLength() {
        return code == Types.VARCHAR || code == Types.VARBINARY ? precision : null;
    }

    private static JdbcType integer(int code, Class<?> javaClass, int digits) {
        return new JdbcType(code, javaClass, digits, 0, digits + 1);
    }

    private static JdbcType sized(int code, Class<?> javaClass, int length) {
        return new JdbcType(code, javaClass, length, 0, length);
    }

    private static JdbcType clock(int code, Class<?> javaClass, int length, int fractionDigits) {
        return new JdbcType(code, javaClass, length, fractionDigits, length);
    }
}
