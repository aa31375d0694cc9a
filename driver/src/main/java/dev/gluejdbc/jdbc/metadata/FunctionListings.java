package dev.gluejdbc.jdbc.metadata;

import dev.gluejdbc.catalog.NamePattern;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.function.ListedFunction;
import dev.gluejdbc.function.TypeNames;
import dev.gluejdbc.introspection.FunctionListing.Entry;
import dev.gluejdbc.jdbc.value.JdbcType;
import dev.gluejdbc.spi.NameFilter;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.UnreadableType;
import java.sql.DatabaseMetaData;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions of {@link DatabaseMetaData}, a row for each overload. They are built in, and so in no catalog or schema. */
final class FunctionListings {
    /** By their specific names, such as {@code substring(VARCHAR, BIGINT)}. */
    private final Map<String, Entry> overloads = new TreeMap<>();

    private final Map<String, Type> types = new HashMap<>();

    FunctionListings(
            Stream<Entry> all, @Nullable String catalog, @Nullable String schemas, @Nullable String functions) {
        if ((catalog == null || catalog.isEmpty()) && NamePattern.like(schemas).accepts("")) {
            NameFilter wanted = NamePattern.like(functions);
            all.filter(entry -> Character.isLetter(entry.name().charAt(0)) && wanted.accepts(entry.name()))
                    .sorted(Comparator.comparing(entry -> entry.function().kind()))
                    .forEach(entry -> overloads.putIfAbsent(specificName(entry), entry));
        }
    }

    Listing listFunctions() {
        Listing listing =
                new Listing("FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:short SPECIFIC_NAME");
        overloads.forEach((specificName, entry) -> listing.addRow()
                .set("FUNCTION_NAME", entry.name())
                .set("REMARKS", entry.function().usage().description())
                .set(
                        "FUNCTION_TYPE",
                        returnsTable(entry) ? DatabaseMetaData.functionReturnsTable : DatabaseMetaData.functionNoTable)
                .set("SPECIFIC_NAME", specificName));
        return listing;
    }

    /** The columns of a table function depend on its arguments, so only those are listed. */
    Listing listColumns(NameFilter columns) {
        Listing listing = new Listing("""
            FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME COLUMN_NAME COLUMN_TYPE:short DATA_TYPE:int TYPE_NAME
            PRECISION:int LENGTH:int SCALE:short RADIX:short NULLABLE:short REMARKS CHAR_OCTET_LENGTH:int
            ORDINAL_POSITION:int IS_NULLABLE SPECIFIC_NAME
            """);
        overloads.forEach((specificName, entry) -> {
            List<String> parameters = entry.overload().parameters();
            for (int position = returnsTable(entry) ? 1 : 0; position <= parameters.size(); position++) {
                String name = position == 0 ? "result" : Entry.parameterName(position - 1);
                String typeName =
                        position == 0 ? entry.overload().result().orElse("ANY") : parameters.get(position - 1);
                if (columns.accepts(name)) {
                    describe(typeName, listing.addRow())
                            .set("FUNCTION_NAME", entry.name())
                            .set("COLUMN_NAME", name)
                            .set(
                                    "COLUMN_TYPE",
                                    position == 0 ? DatabaseMetaData.functionReturn : DatabaseMetaData.functionColumnIn)
                            .set("ORDINAL_POSITION", position)
                            .set("SPECIFIC_NAME", specificName);
                }
            }
        });
        return listing;
    }

    private Listing.Row describe(String typeName, Listing.Row row) {
        JdbcType type = JdbcType.of(types.computeIfAbsent(typeName, FunctionListings::typeNamed));
        return row.set("DATA_TYPE", type.code())
                .set("TYPE_NAME", typeName)
                .set("PRECISION", type.precision())
                .set("SCALE", type.fractionDigits())
                .set("RADIX", type.radix())
                .set("CHAR_OCTET_LENGTH", type.octetLength())
                .set("NULLABLE", DatabaseMetaData.functionNullable)
                .set("IS_NULLABLE", "YES");
    }

    /** Some names, such as ANY and LAMBDA, stand for no one type. */
    private static Type typeNamed(String name) {
        try {
            return TypeNames.parse(name);
        } catch (QueryException notOneType) {
            return new UnreadableType(name);
        }
    }

    /** The parenthesis sorts before every character of a name, so this order is that of the names too. */
    private static String specificName(Entry entry) {
        return "%s(%s%s)%s"
                .formatted(
                        entry.name(),
                        String.join(", ", entry.overload().parameters()),
                        entry.overload().variadic() ? ", ..." : "",
                        returnsTable(entry) ? " TABLE" : "");
    }

    private static boolean returnsTable(Entry entry) {
        return entry.function().kind() == ListedFunction.Kind.TABLE;
    }
}
