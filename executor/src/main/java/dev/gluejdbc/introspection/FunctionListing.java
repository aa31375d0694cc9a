package dev.gluejdbc.introspection;

import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.function.FunctionRegistry;
import dev.gluejdbc.function.ListedFunction;
import dev.gluejdbc.function.ListedFunction.Kind;
import dev.gluejdbc.spi.ComputedTable;
import dev.gluejdbc.spi.ComputedTable.Attribute;
import dev.gluejdbc.spi.TableFunction;
import dev.gluejdbc.spi.Usage;
import dev.gluejdbc.spi.Usage.Overload;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code duckdb_functions()}: a row for each overload under each of a function's names. */
public final class FunctionListing {
    private static final Type TEXTS = new ListType(VARCHAR);
    private static final Usage UNDESCRIBED = Usage.of("", "", "ANY, ...");

    /** One overload under one of its function's names. */
    public record Entry(ListedFunction function, String name, Overload overload) {
        /** DuckDB's name for a parameter that has none. The position counts from 0. */
        public static String parameterName(int position) {
            return "col" + position;
        }
    }

    private FunctionListing() {}

    /** The table functions, followed by the one that lists them with all other functions. */
    public static List<TableFunction> appendedTo(Stream<TableFunction> tableFunctions) {
        List<TableFunction> all = new ArrayList<>(tableFunctions.toList());
        all.add(new PlainFunction(
                "duckdb_functions",
                "The functions, with a row for each overload and alias.",
                context -> new ComputedTable<>("duckdb_functions()", attributes(), conditions -> entries(all))));
        return all;
    }

    /** The built-in functions, and these. */
    public static Stream<Entry> entries(List<TableFunction> tableFunctions) {
        Stream<ListedFunction> tables = tableFunctions.stream()
                .map(function -> new ListedFunction(
                        function.names(),
                        Kind.TABLE,
                        "Tables",
                        ListedFunction.Stability.CONSISTENT,
                        function.usage().orElse(UNDESCRIBED)));
        return Stream.concat(FunctionRegistry.builtIn().listed().stream(), tables)
                .flatMap(function -> function.names().stream()
                        .flatMap(name -> function.usage().overloads().stream()
                                .map(overload -> new Entry(function, name, overload))));
    }

    private static List<Attribute<Entry>> attributes() {
        return List.of(
                Attribute.text("database_name", entry -> "system"),
                Attribute.text("database_oid", entry -> "0"),
                Attribute.text("schema_name", entry -> "main"),
                Attribute.text("function_name", Entry::name),
                Attribute.text(
                        "alias_of",
                        entry -> entry.function.names().indexOf(entry.name) == 0
                                ? null
                                : entry.function.names().get(0)),
                Attribute.text(
                        "function_type", entry -> entry.function.kind().name().toLowerCase(Locale.ROOT)),
                Attribute.text(
                        "description",
                        entry -> present(entry.function.usage().description()).orElse(null)),
                Attribute.text("comment", entry -> null),
                Attribute.properties("tags", entry -> Map.of()),
                Attribute.text("return_type", entry -> entry.overload.result().orElse(null)),
                new Attribute<>(
                        "parameters",
                        TEXTS,
                        entry -> IntStream.range(0, entry.overload.parameters().size())
                                .mapToObj(Entry::parameterName)
                                .toList()),
                new Attribute<>("parameter_types", TEXTS, entry -> entry.overload.parameters()),
                Attribute.text("varargs", entry -> repeated(entry.overload)),
                Attribute.text("macro_definition", entry -> null),
                Attribute.flag("has_side_effects", FunctionListing::isVolatile),
                Attribute.flag("internal", entry -> true),
                Attribute.text("extension_name", entry -> null),
                new Attribute<>(
                        "function_oid",
                        BIGINT,
                        entry -> CatalogFunctions.identifier(
                                entry.function.kind().name(), entry.name)),
                new Attribute<>(
                        "examples",
                        TEXTS,
                        entry -> present(entry.function.usage().example()).stream()
                                .toList()),
                Attribute.text(
                        "stability",
                        entry -> entry.function.kind() == Kind.TABLE
                                ? null
                                : entry.function.stability().name()),
                new Attribute<>("categories", TEXTS, entry -> List.of(entry.function.family())));
    }

    private static boolean isVolatile(Entry entry) {
        return entry.function.stability() == ListedFunction.Stability.VOLATILE;
    }

    private static @Nullable String repeated(Overload overload) {
        return overload.variadic()
                ? overload.parameters().get(overload.parameters().size() - 1)
                : null;
    }

    private static Optional<String> present(String text) {
        return Optional.of(text).filter(each -> !each.isEmpty());
    }
}
