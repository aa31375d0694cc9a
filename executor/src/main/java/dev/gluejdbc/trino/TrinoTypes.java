package dev.gluejdbc.trino;

import static java.util.stream.Collectors.joining;

import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import java.util.List;
import java.util.function.Predicate;

/**
 * The Trino type that stands for each of ours.
 *
 * <p>VARCHAR, and JSON as its text, may be a {@code varchar} of any length, but never a {@code char}. A TIMESTAMP WITH TIME
 * ZONE may be in any zone. HUGEINT is {@code decimal(38,0)}, and UBIGINT is {@code bigint}, which fail on the few values that
 * they cannot hold. An INTERVAL is {@linkplain TrinoIntervals a row}. It cannot be inside a nested value, where Trino would compare its fields.
 */
public final class TrinoTypes {
    private TrinoTypes() {}

    /** Refuses a type that Trino lacks. */
    public static String name(Type type) {
        if (type.parts().contains(SimpleType.INTERVAL)) {
            throw lacking(type);
        }
        if (type instanceof DecimalType decimal) {
            return "decimal(" + decimal.precision() + "," + decimal.scale() + ")";
        }
        if (type instanceof ListType list) {
            return "array(" + name(list.element()) + ")";
        }
        if (type instanceof MapType map) {
            return "map(" + name(map.key()) + ", " + name(map.value()) + ")";
        }
        if (type instanceof StructType struct && !struct.members().isEmpty()) {
            return struct.members().stream().map(TrinoTypes::field).collect(joining(", ", "row(", ")"));
        }
        if (!(type instanceof SimpleType simple)) {
            throw lacking(type);
        }
        return switch (simple) {
            case BOOLEAN -> "boolean";
            case TINYINT -> "tinyint";
            case SMALLINT -> "smallint";
            case INTEGER, NULL -> "integer";
            case BIGINT, UBIGINT -> "bigint";
            case HUGEINT -> "decimal(38,0)";
            case FLOAT -> "real";
            case DOUBLE -> "double";
            case VARCHAR, JSON -> "varchar";
            case BLOB -> "varbinary";
            case DATE -> "date";
            case TIME -> "time(6)";
            case TIMESTAMP, TIMESTAMP_S, TIMESTAMP_MS -> "timestamp(6)";
            case TIMESTAMPTZ -> "timestamp(6) with time zone";
            case UUID -> "uuid";
            case INTERVAL -> "row(integer, integer, bigint)";
            default -> throw lacking(type);
        };
    }

    /** Refuses a type that Trino lacks. */
    public static void check(Type type) {
        name(type);
    }

    /** Trino's own CAST, with Trino's meaning. */
    public static String cast(String sql, Type type) {
        return "CAST(" + sql + " AS " + name(type) + ")";
    }

    /** Whether the type, or one at any depth inside it, passes the test. */
    public static boolean holds(Type type, Predicate<Type> test) {
        return test.test(type) || type.parts().stream().anyMatch(part -> holds(part, test));
    }

    static String signature(String function, List<Type> parameters) {
        return parameters.stream().map(Type::toString).collect(joining(", ", function + "(", ")"));
    }

    private static String field(StructType.Member member) {
        return (member.name().isEmpty() ? "" : TrinoLiterals.name(member.name()) + " ") + name(member.type());
    }

    private static Untranslatable lacking(Type type) {
        return new Untranslatable("the type " + type + " has no counterpart in Trino");
    }
}
