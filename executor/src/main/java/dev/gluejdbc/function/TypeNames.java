package dev.gluejdbc.function;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.error.Suggestions;
import dev.gluejdbc.function.nested.Structs;
import dev.gluejdbc.grammar.SqlParser;
import dev.gluejdbc.grammar.SyntaxException;
import dev.gluejdbc.grammar.TypeSyntax;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The names of types, with DuckDB's aliases. */
public final class TypeNames {
    private static final DecimalType BARE_DECIMAL = new DecimalType(18, 3);
    private static final int FLOAT_BITS = 24;
    private static final int DOUBLE_BITS = 53;
    private static final int MAX_TIMESTAMP_DIGITS = 10;
    /** The timestamps by their digits after the point, three more in each. */
    private static final List<Type> TIMESTAMPS =
            List.of(SimpleType.TIMESTAMP_S, SimpleType.TIMESTAMP_MS, SimpleType.TIMESTAMP, SimpleType.TIMESTAMP_NS);

    private static final Map<String, Type> TYPES = types();

    /** DuckDB's other types. */
    private static final Set<String> UNSUPPORTED = Set.of(
            "bignum",
            "bit",
            "bitstring",
            "enum",
            "geometry",
            "list",
            "map",
            "struct",
            "timestamptz_ns",
            "type",
            "union",
            "varint");

    private TypeNames() {}

    /** Reads a type that a user gives as a value, such as {@code 'STRUCT(a INT[])'}. */
    public static Type parse(String text) {
        try {
            return resolve(SqlParser.parseType(text));
        } catch (SyntaxException malformed) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT,
                    "'%s' is not a type. %s".formatted(QueryException.abridged(text), malformed.getMessage()),
                    malformed);
        }
    }

    public static Type resolve(TypeSyntax syntax) {
        if (!syntax.parts().isEmpty()) {
            return nested(syntax);
        }
        String name = syntax.name().toLowerCase(Locale.ROOT);
        // Spark's name for a boolean column.
        if (name.equals("bit") && syntax.modifiers().equals(List.of(1))) {
            return SimpleType.BOOLEAN;
        }
        Type type = TYPES.get(name);
        if (type != null) {
            return syntax.modifiers().isEmpty() ? type : modified(type, syntax);
        }
        String spelling = name.toUpperCase(Locale.ROOT);
        if (UNSUPPORTED.contains(name)) {
            throw new QueryException(SqlState.NOT_SUPPORTED, "Type %s is not supported.".formatted(spelling));
        }
        List<String> candidates = TYPES.keySet().stream()
                .map(known -> known.toUpperCase(Locale.ROOT))
                .toList();
        throw new QueryException(
                SqlState.UNDEFINED_OBJECT,
                "Type %s does not exist.%s".formatted(spelling, Suggestions.didYouMean(name, candidates)));
    }

    private static Type nested(TypeSyntax syntax) {
        String name = syntax.name().toLowerCase(Locale.ROOT);
        List<StructType.Member> members = syntax.parts().stream()
                .map(part -> new StructType.Member(part.name(), resolve(part.type())))
                .toList();
        long named = members.stream().filter(member -> !member.name().isEmpty()).count();
        boolean fits = syntax.modifiers().size() <= (name.equals(TypeSyntax.LIST) ? 1 : 0)
                && switch (name) {
                    case TypeSyntax.LIST -> true;
                    case "map" -> named == 0 && members.size() == 2;
                    case "tuple" -> named == 0;
                    case "struct", "row" -> named == members.size();
                    default ->
                        throw new QueryException(
                                SqlState.NOT_SUPPORTED,
                                "Type %s(...) is not supported.".formatted(name.toUpperCase(Locale.ROOT)));
                };
        if (!fits) {
            throw new QueryException(
                    SqlState.SYNTAX_ERROR,
                    "A nested type is written as T[], STRUCT(name T, ...), TUPLE(T, ...) or MAP(K, V).");
        }
        return switch (name) {
            case TypeSyntax.LIST ->
                syntax.modifiers().isEmpty()
                        ? new ListType(members.get(0).type())
                        : ListType.array(
                                members.get(0).type(), syntax.modifiers().get(0));
            case "map" -> new MapType(members.get(0).type(), members.get(1).type());
            default -> Structs.typeOf(members);
        };
    }

    private static Type modified(Type type, TypeSyntax syntax) {
        List<Integer> modifiers = syntax.modifiers();
        int size = modifiers.get(0);
        if (type instanceof DecimalType && modifiers.size() <= 2) {
            int scale = modifiers.size() == 2 ? modifiers.get(1) : 0;
            return new DecimalType(size, scale);
        }
        if (modifiers.size() == 1) {
            if (type == SimpleType.VARCHAR) {
                return type;
            }
            if (syntax.name().equalsIgnoreCase("float") && size >= 1 && size <= DOUBLE_BITS) {
                return size <= FLOAT_BITS ? SimpleType.FLOAT : SimpleType.DOUBLE;
            }
            if (type == SimpleType.TIMESTAMP && size <= MAX_TIMESTAMP_DIGITS) {
                return TIMESTAMPS.get(Math.min((size + 2) / 3, TIMESTAMPS.size() - 1));
            }
        }
        throw new QueryException(
                SqlState.SYNTAX_ERROR,
                "Type %s cannot have the size %s.".formatted(syntax.name().toUpperCase(Locale.ROOT), modifiers));
    }

    private static Map<String, Type> types() {
        Map<String, Type> types = new HashMap<>();
        name(types, SimpleType.BOOLEAN, "boolean", "bool", "logical");
        name(types, SimpleType.TINYINT, "tinyint", "int1", "byte");
        name(types, SimpleType.SMALLINT, "smallint", "int2", "int16", "short");
        name(types, SimpleType.INTEGER, "integer", "int", "int4", "int32", "signed", "integral");
        name(types, SimpleType.BIGINT, "bigint", "int8", "int64", "long", "oid");
        name(types, SimpleType.HUGEINT, "hugeint", "int128");
        name(types, SimpleType.UTINYINT, "utinyint", "uint8");
        name(types, SimpleType.USMALLINT, "usmallint", "uint16");
        name(types, SimpleType.UINTEGER, "uinteger", "uint32");
        name(types, SimpleType.UBIGINT, "ubigint", "uint64");
        name(types, SimpleType.UHUGEINT, "uhugeint", "uint128");
        name(types, SimpleType.FLOAT, "float", "float4", "real");
        name(types, SimpleType.DOUBLE, "double", "float8", "double precision");
        name(types, BARE_DECIMAL, "decimal", "dec", "numeric");
        name(types, SimpleType.VARCHAR, "varchar", "text", "string", "nvarchar", "bpchar");
        name(types, SimpleType.VARCHAR, "char", "nchar", "character", "char varying", "character varying");
        name(types, SimpleType.BLOB, "blob", "bytea", "binary", "varbinary");
        name(types, SimpleType.DATE, "date");
        name(types, SimpleType.TIME, "time", "time without time zone");
        name(types, SimpleType.TIMESTAMP, "timestamp", "datetime", "timestamp_us", "timestamp without time zone");
        name(types, SimpleType.TIMESTAMPTZ, "timestamptz", "timestamp with time zone");
        name(types, SimpleType.TIMESTAMP_S, "timestamp_s");
        name(types, SimpleType.TIMESTAMP_MS, "timestamp_ms");
        name(types, SimpleType.TIMESTAMP_NS, "timestamp_ns");
        name(types, SimpleType.TIME_NS, "time_ns");
        name(types, SimpleType.TIMETZ, "timetz", "time with time zone");
        name(types, SimpleType.JSON, "json");
        name(types, SimpleType.VARIANT, "variant");
        name(types, SimpleType.INTERVAL, "interval");
        name(types, SimpleType.UUID, "uuid", "guid");
        name(types, SimpleType.NULL, "null");
        return Map.copyOf(types);
    }

    private static void name(Map<String, Type> types, Type type, String... names) {
        for (String name : names) {
            types.put(name, type);
        }
    }
}
