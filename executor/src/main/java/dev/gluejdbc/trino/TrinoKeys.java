package dev.gluejdbc.trino;

import static java.util.stream.Collectors.joining;

import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.Form;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import java.util.stream.IntStream;

/** Makes Trino group and sort values as we do. */
public final class TrinoKeys {
    private TrinoKeys() {}

    /** Refuses a type whose values Trino's GROUP BY, DISTINCT and IS DISTINCT FROM would not tell apart as we do. */
    public static void checkEquality(Type type) {
        TrinoTypes.check(type);
        if (type == SimpleType.INTERVAL) {
            throw new Untranslatable("Trino would group values of INTERVAL by their fields, and not by their length");
        }
        if (TrinoTypes.holds(type, MapType.class::isInstance)) {
            throw new Untranslatable("Trino compares values of " + type + " without regard to the order of their keys");
        }
    }

    /**
     * A value that Trino sorts and compares as we do the given one, and that is NULL where that is. For most types it is
     * the value itself; otherwise it holds no NaN and no NULL inside.
     *
     * @param sql is repeated
     */
    public static String ordering(String sql, Type type) {
        if (type == SimpleType.INTERVAL) {
            return TrinoIntervals.length(sql);
        }
        checkEquality(type);
        return ordering(sql, type, 1);
    }

    /** Whether Trino's own functions compare values of the type as we do. */
    public static boolean isPlain(Type type) {
        return !type.isNested() && !type.isFloatingPoint() && type != SimpleType.INTERVAL;
    }

    /** One key of an ORDER BY, which for a floating-point number is two: plain keys sort far faster than a row. */
    public static String sortKey(String sql, Type type, boolean descending, boolean nullsFirst) {
        String direction = (descending ? " DESC" : "") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
        return type.isFloatingPoint()
                ? "is_nan(%1$s)%2$s, %1$s + 0E0%2$s".formatted(sql, direction)
                : ordering(sql, type) + direction;
    }

    /** Is never NULL, and sorts as the value does. NULL is the greatest, unless it is said to be the least. */
    public static String rank(String sql, Type type, boolean nullIsLeast) {
        if (type == SimpleType.INTERVAL) {
            return rank(TrinoIntervals.length(sql), SimpleType.BIGINT, nullIsLeast);
        }
        checkEquality(type);
        return "ROW(%s IS %sNULL, %s)".formatted(sql, nullIsLeast ? "NOT " : "", key(sql, type, 1));
    }

    private static String ordering(String sql, Type type, int depth) {
        return type.isNested() || type.isFloatingPoint()
                ? "IF(" + sql + " IS NOT NULL, " + key(sql, type, depth) + ")"
                : sql;
    }

    /** Is never NULL, and comes last for NULL. */
    private static String key(String sql, Type type, int depth) {
        String isNull = sql + " IS NULL";
        if (type.isFloatingPoint()) {
            return "ROW(%1$s IS NULL, coalesce(is_nan(%1$s), false), IF(NOT is_nan(%1$s), %1$s + 0E0, 0E0))"
                    .formatted(sql);
        }
        if (type instanceof ListType list) {
            String element = "_k" + depth;
            return "ROW(%s, transform(coalesce(%s, ARRAY[]), %s -> %s))"
                    .formatted(isNull, sql, element, key(element, list.element(), depth + 1));
        }
        if (type instanceof StructType struct) {
            return IntStream.range(0, struct.members().size())
                    .mapToObj(index -> key(
                            sql + "[" + (index + 1) + "]",
                            struct.members().get(index).type(),
                            depth))
                    .collect(joining(", ", "ROW(" + isNull + ", ", ")"));
        }
        Object any = type.form() == Form.BYTES ? Bytes.of("") : type.form() == Form.WIDE ? Int128.of(0) : (Object) 0L;
        return "ROW(" + isNull + ", coalesce(" + sql + ", " + TrinoLiterals.of(type, any) + "))";
    }
}
