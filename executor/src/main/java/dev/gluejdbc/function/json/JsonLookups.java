package dev.gluejdbc.function.json;

import static dev.gluejdbc.function.Signature.ANY;
import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.UBIGINT;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.ScalarDefinition;
import dev.gluejdbc.function.cast.JsonScanner;
import dev.gluejdbc.function.cast.TrinoJsonText;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.function.loop.Kernels;
import dev.gluejdbc.function.loop.Row;
import dev.gluejdbc.memory.WorkingMemory;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.Json;
import dev.gluejdbc.type.JsonText;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The functions that ask something of a document, or of the values at paths in it. */
final class JsonLookups {
    private static final Type TEXTS = new ListType(VARCHAR);
    private static final String ALONE = "so it must be given alone and as a constant";

    private JsonLookups() {}

    static void declare(Declarations functions) {
        functions
                .scalar("json_valid", "Whether the text is JSON.", "json_valid('[1')")
                .add(List.of(ANY), JsonLookups::validity)
                .inTrino(call -> TrinoJsonText.isValid(call));
        addExtraction(
                        functions.scalar(
                                "json_extract json_extract_path",
                                "The JSON at a path: j -> path.",
                                "json_extract('[1, 2]', '$[0]')"),
                        Reading.AS_JSON)
                .inTrino(TrinoLookups.AS_JSON);
        addExtraction(
                        functions.scalar(
                                "json_extract_string json_extract_path_text ->>",
                                "The value at a path, as text.",
                                "json_extract_string('[\"a\"]', 0)"),
                        Reading.AS_TEXT)
                .inTrino(TrinoLookups.AS_TEXT);
        addExtraction(
                        functions.scalar(
                                "json_value",
                                "The JSON at a path as text, unless it is null, an array or an object.",
                                "json_value('[\"a\"]', 0)"),
                        Reading.AS_SCALAR)
                .inTrino(TrinoLookups.AS_SCALAR);
        addPaths(
                        functions.scalar(
                                "json_exists", "Whether there is a value at a path.", "json_exists('[null]', '$[0]')"),
                        Reading.EXISTENCE)
                .inTrino(TrinoLookups.EXISTENCE);
        addProperty(
                        functions.scalar(
                                "json_type", "The kind of a document, or of the value at a path.", "json_type('[]')"),
                        new Reading(VARCHAR, value -> Bytes.of(Documents.kind(value))))
                .inTrino(TrinoLookups.KIND);
        addProperty(
                        functions.scalar("json_keys", "The keys of an object.", "json_keys('{\"a\": 1}')"),
                        new Reading(TEXTS, JsonLookups::keys))
                .inTrino(TrinoLookups.KEYS);
        addProperty(
                        functions.scalar(
                                "json_array_length",
                                "The length of an array, and 0 for anything else.",
                                "json_array_length('[1, 2]')"),
                        new Reading(
                                UBIGINT,
                                value -> Int128.of(
                                        value instanceof Json.Array array
                                                ? array.elements().size()
                                                : 0)))
                .inTrino(TrinoLookups.LENGTH);
        functions
                .scalar(
                        "json_contains",
                        "Whether a document, or a value within it, has all that another has.",
                        "json_contains('{\"a\": [1, 2]}', '[2]')")
                .add(
                        List.of(ANY, ANY),
                        call -> Documents.ofAll(
                                call, BOOLEAN, row -> contains(Documents.read(row, 0), Documents.read(row, 1))));
    }

    private static Expression validity(CallSite call) {
        Body body = Kernels.perThread(() -> {
            JsonScanner scanner = new JsonScanner();
            return Kernels.rows(
                    row -> row.setBoolean(scanner.scan(row.getSlice(0)) || JsonText.tryRead(row.getString(0)) != null));
        });
        return lookup(call, BOOLEAN, body);
    }

    private static ScalarDefinition addExtraction(ScalarDefinition function, Reading reading) {
        function.add(
                List.of(ANY, BIGINT),
                call -> lookup(
                        call,
                        reading.type(),
                        call.constant(1)
                                .map(index -> reading.at(element((Long) index)))
                                .orElseGet(() -> Kernels.boxed(
                                        row -> reading.first(Documents.read(row, 0), element(row.getLong(1)))))));
        return addPaths(function, reading);
    }

    private static JsonPath element(long index) {
        return new JsonPath(List.of(new JsonPath.Index(index)));
    }

    private static ScalarDefinition addProperty(ScalarDefinition function, Reading reading) {
        function.add(
                List.of(ANY),
                call -> lookup(call, reading.type(), row -> reading.boxed().apply(Documents.read(row, 0))));
        return addPaths(function, reading);
    }

    private static ScalarDefinition addPaths(ScalarDefinition function, Reading reading) {
        return function.add(List.of(ANY, VARCHAR), call -> onePath(call, reading))
                .add(List.of(ANY, TEXTS), call -> eachPath(call, reading));
    }

    private static Expression lookup(CallSite call, Type type, Function<Row, @Nullable Object> operation) {
        return lookup(call, type, Kernels.boxed(operation));
    }

    private static Expression lookup(CallSite call, Type type, Body body) {
        return Documents.at(call, 0).returning(type, body.canFail());
    }

    /** A wildcard makes the result a list, which must be known before any row is read. */
    private static Expression onePath(CallSite call, Reading reading) {
        if (call.type(0) == SimpleType.NULL) {
            return Literal.nullOf(reading.type());
        }
        JsonPath path =
                call.constant(1).map(text -> JsonPath.parse(text.toString())).orElse(null);
        if (path == null) {
            return lookup(
                    call,
                    reading.type(),
                    row -> reading.first(Documents.read(row, 0), JsonPath.single(row.getString(1), ALONE)));
        }
        List<String> wanted = path.leadingKeys();
        return path.hasWildcard()
                ? lookup(
                        call,
                        new ListType(reading.type()),
                        row -> listOf(path.find(JsonText.read(row.getString(0), wanted)), reading.boxed()))
                : lookup(call, reading.type(), reading.at(path));
    }

    private static Expression eachPath(CallSite call, Reading reading) {
        if (call.written().get(1).type() == SimpleType.NULL) {
            return Literal.nullOf(reading.type());
        }
        List<JsonPath> paths = new ArrayList<>();
        for (Object text : call.requireConstant(1, "list of paths")
                .map(list -> ((Items) list).values())
                .orElse(List.of())) {
            if (text == null) {
                throw Failures.invalid("A path in the list of " + call.name() + " is NULL.");
            }
            paths.add(JsonPath.single(text.toString(), ALONE));
        }
        return lookup(call, new ListType(reading.type()), row -> {
            Json document = Documents.read(row, 0);
            return listOf(paths, path -> reading.first(document, path));
        });
    }

    /** Each value can be the whole document again. */
    private static <T> Items listOf(List<T> sources, Function<T, @Nullable Object> reader) {
        List<@Nullable Object> values = new ArrayList<>();
        long bytes = 0;
        for (T source : sources) {
            Object value = reader.apply(source);
            bytes += value instanceof Bytes text ? text.array().length : 0;
            WorkingMemory.requireRoom(2 * bytes);
            values.add(value);
        }
        return new Items(values);
    }

    private static Items keys(Json value) {
        return new Items(
                value instanceof Json.Members object
                        ? object.members().stream()
                                .<Object>map(member -> Bytes.of(member.name()))
                                .toList()
                        : List.of());
    }

    private static boolean contains(Json haystack, Json needle) {
        return new Containment<Json>(
                        Json::children,
                        Json.Array.class::isInstance,
                        value -> value instanceof Json.Members object ? object.byName() : null,
                        Comparator.comparing(JsonText::write))
                .within(haystack, needle);
    }
}
