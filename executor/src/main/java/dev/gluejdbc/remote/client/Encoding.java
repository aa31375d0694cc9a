package dev.gluejdbc.remote.client;

import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.JavaValues;
import dev.gluejdbc.type.Json;
import dev.gluejdbc.type.JsonText;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How values travel. Numbers, booleans, strings and bytes go as they are. Drivers have classes and calendars of their
 * own for all else, so the query turns that into text: Trino's own for a scalar, and JSON for a nested value, in which
 * a struct is an array of its members and a map an array of such pairs. One of our intervals is its three fields, with commas between.
 */
public enum Encoding {
    /** Of a query that we have written, in which JSON is varchar. */
    TRANSLATED,
    /** Of a query in Trino's own SQL. */
    PASSED_THROUGH;

    /** Trino takes no more arguments in one call. */
    private static final int MAX_ARGUMENTS = 127;

    /** SQL for the form in which a result's column is sent. */
    public String encode(String value, Type type) {
        if (type instanceof StructType) {
            // Trino 434 can fail on a scan that is asked for both a struct and its members. A lambda hides those.
            return "transform(ARRAY[%s], whole -> json_format(%s))[1]".formatted(value, asJson("whole", type, 0));
        }
        if (type == SimpleType.INTERVAL && this == TRANSLATED) {
            return "array_join(transform(ARRAY[%s], whole -> IF(whole IS NOT NULL, ARRAY[whole[1], whole[2], whole[3]]))[1], ',')"
                    .formatted(value);
        }
        if (type.isNested()) {
            return "json_format(" + asJson(value, type, 0) + ")";
        }
        return type.isNumeric() || type == SimpleType.BLOB || type == SimpleType.VARCHAR ? value : scalar(value, type);
    }

    /** The boxed value. It throws what the JDK's parsers do. */
    static Object decode(String text, Type type) {
        return type.isNested() ? nested(JsonText.read(text, List.of()), type) : parse(text, type);
    }

    private String asJson(String value, Type type, int depth) {
        return "CAST(" + fitForJson(value, type, depth) + " AS json)";
    }

    private String fitForJson(String value, Type type, int depth) {
        String item = "item" + depth;
        if (type instanceof ListType list) {
            return "transform(%s, %s -> %s)".formatted(value, item, fitForJson(item, list.element(), depth + 1));
        }
        if (type instanceof MapType map) {
            return fitForJson("map_entries(" + value + ")", new ListType(map.entry()), depth);
        }
        if (type instanceof StructType struct) {
            StringJoiner arrays = new StringJoiner(" || ");
            List<Type> members = struct.types();
            for (int first = 0; first < members.size(); first += MAX_ARGUMENTS) {
                StringJoiner array = new StringJoiner(", ", "ARRAY[", "]");
                for (int index = first; index < Math.min(members.size(), first + MAX_ARGUMENTS); index++) {
                    array.add(asJson(value + "[" + (index + 1) + "]", members.get(index), depth));
                }
                arrays.add(array.toString());
            }
            return "IF(%s IS NOT NULL, %s)".formatted(value, arrays);
        }
        return type == SimpleType.BLOB ? "to_hex(" + value + ")" : scalar(value, type);
    }

    private String scalar(String value, Type type) {
        if (type == SimpleType.BOOLEAN || type.isFloatingPoint()) {
            return value;
        }
        if (type == SimpleType.JSON && this == PASSED_THROUGH) {
            return "json_format(" + value + ")";
        }
        return type == SimpleType.TIMESTAMPTZ
                ? "CAST(at_timezone(" + value + ", 'UTC') AS varchar)"
                : "CAST(" + value + " AS varchar)";
    }

    private static Items nested(Json json, Type type) {
        List<Json> children = json.children();
        List<Type> parts = type instanceof MapType map ? List.of(map.entry()) : type.parts();
        if (!(json instanceof Json.Array) || (type instanceof StructType && children.size() != parts.size())) {
            throw new IllegalArgumentException("Not of the type's shape");
        }
        List<@Nullable Object> values = new ArrayList<>(children.size());
        for (Json child : children) {
            Type part = parts.get(type instanceof StructType ? values.size() : 0);
            if (child == Json.Word.NULL) {
                values.add(null);
            } else if (part.isNested()) {
                values.add(nested(child, part));
            } else {
                values.add(parse(child instanceof Json.Numeral number ? number.digits() : child.unquoted(), part));
            }
        }
        return new Items(values);
    }

    private static Object parse(String text, Type type) {
        if (type instanceof DecimalType decimal) {
            Object fitted = JavaValues.fitDecimal(decimal, new BigDecimal(text));
            if (fitted == null) {
                throw new ArithmeticException("Too many digits");
            }
            return fitted;
        }
        return switch ((SimpleType) type) {
            case BOOLEAN -> Boolean.parseBoolean(text) ? 1L : 0L;
            case TINYINT, SMALLINT, INTEGER, BIGINT, UTINYINT, USMALLINT, UINTEGER -> Long.valueOf(text);
            case HUGEINT, UBIGINT, UHUGEINT -> JavaValues.fromJava(type, new BigInteger(text));
            case FLOAT -> (double) Float.parseFloat(text);
            case DOUBLE -> Double.valueOf(text);
            case VARCHAR, JSON -> Bytes.of(text);
            case BLOB -> new Bytes(HexFormat.of().parseHex(text));
            case UUID -> JavaValues.fromJava(type, UUID.fromString(text));
            case DATE -> TimeText.date(text);
            case TIME, TIME_NS -> JavaValues.fromJava(type, TimeText.time(text));
            case TIMETZ -> JavaValues.fromJava(type, TimeText.zonedTime(text));
            case TIMESTAMP, TIMESTAMP_S, TIMESTAMP_MS, TIMESTAMP_NS ->
                JavaValues.fromJava(type, TimeText.timestamp(text));
            case TIMESTAMPTZ -> JavaValues.fromJava(type, TimeText.instant(text));
            case INTERVAL -> TimeText.interval(text);
            case NULL, VARIANT -> throw new IllegalArgumentException("Trino has no such value");
        };
    }
}
