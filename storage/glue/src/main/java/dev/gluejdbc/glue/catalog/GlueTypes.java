package dev.gluejdbc.glue.catalog;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.UnreadableType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Hive's type names, in which Glue declares columns. */
public final class GlueTypes {
    private static final Map<SimpleType, List<String>> SPELLINGS = Map.ofEntries(
            Map.entry(SimpleType.BOOLEAN, List.of("boolean", "bool")),
            Map.entry(SimpleType.TINYINT, List.of("tinyint")),
            Map.entry(SimpleType.SMALLINT, List.of("smallint")),
            Map.entry(SimpleType.INTEGER, List.of("int", "integer")),
            Map.entry(SimpleType.BIGINT, List.of("bigint", "long")),
            Map.entry(SimpleType.FLOAT, List.of("float", "real")),
            Map.entry(SimpleType.DOUBLE, List.of("double")),
            Map.entry(SimpleType.VARCHAR, List.of("string", "varchar", "char")),
            Map.entry(SimpleType.BLOB, List.of("binary")),
            Map.entry(SimpleType.DATE, List.of("date")),
            Map.entry(SimpleType.TIME, List.of("time")),
            Map.entry(SimpleType.TIMESTAMP, List.of("timestamp")),
            Map.entry(SimpleType.TIMESTAMPTZ, List.of("timestamptz", "timestamp_with_local_time_zone")),
            Map.entry(SimpleType.UUID, List.of("uuid")));

    private static final Map<String, SimpleType> BY_SPELLING = SPELLINGS.entrySet().stream()
            .flatMap(type -> type.getValue().stream().map(spelling -> Map.entry(spelling, type.getKey())))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private static final Pattern BLANKS = Pattern.compile("\\s+");
    private static final Pattern SIZED_STRING = Pattern.compile("(?:var)?char\\([0-9]+\\)");
    private static final Pattern DECIMAL =
            Pattern.compile("(?:decimal|numeric)(?:\\(([0-9]{1,2})(?:,([0-9]{1,2}))?\\))?");
    private static final int DEFAULT_PRECISION = 10;

    private GlueTypes() {}

    /** Never fails, since Glue does not check types, and one odd column must not hide its table. */
    public static Type parse(@Nullable String declared) {
        if (declared == null) {
            return new UnreadableType("unknown");
        }
        String name = BLANKS.matcher(declared).replaceAll("").toLowerCase(Locale.ROOT);
        SimpleType simple = BY_SPELLING.get(name);
        if (simple != null) {
            return simple;
        }
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            int precision = decimal.group(1) == null ? DEFAULT_PRECISION : Integer.parseInt(decimal.group(1));
            int scale = decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2));
            if (precision >= 1 && precision <= DecimalType.MAX_PRECISION && scale <= precision) {
                return new DecimalType(precision, scale);
            }
        }
        return SIZED_STRING.matcher(name).matches() ? SimpleType.VARCHAR : new UnreadableType(declared.strip());
    }

    /** How the column's type is stored. */
    public static String spell(Field column) {
        if (column.type() instanceof DecimalType decimal) {
            return "decimal(" + decimal.precision() + "," + decimal.scale() + ")";
        }
        if (column.type() == SimpleType.HUGEINT) {
            return "decimal(" + DecimalType.MAX_PRECISION + ",0)";
        }
        Type type = column.type() == SimpleType.NULL ? SimpleType.INTEGER : column.type();
        List<String> spellings = type instanceof SimpleType simple ? SPELLINGS.get(simple) : null;
        if (spellings == null) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED,
                    "Column %s has type %s, which a Glue table cannot hold. Cast it to another type."
                            .formatted(column.name(), column.type()));
        }
        return spellings.get(0);
    }
}
