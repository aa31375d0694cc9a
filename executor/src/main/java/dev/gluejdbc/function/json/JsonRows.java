package dev.gluejdbc.function.json;

import static dev.gluejdbc.function.Signature.ANY;
import static dev.gluejdbc.type.SimpleType.JSON;
import static dev.gluejdbc.type.SimpleType.UBIGINT;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.Json;
import dev.gluejdbc.type.JsonText;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.vector.ListVector;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of {@code json_each} and {@code json_tree} as a list. An id counts the values and names that come before it in the document. */
public final class JsonRows {
    public static final StructType ROW = new StructType(List.of(
            new StructType.Member("key", VARCHAR),
            new StructType.Member("value", JSON),
            new StructType.Member("type", VARCHAR),
            new StructType.Member("atom", JSON),
            new StructType.Member("id", UBIGINT),
            new StructType.Member("parent", UBIGINT),
            new StructType.Member("fullkey", VARCHAR),
            new StructType.Member("path", VARCHAR)));

    private static final Pattern PLAIN_KEY = Pattern.compile("[a-zA-Z][a-zA-Z0-9_]*");

    private final boolean descends;
    private final ListVector result;
    private final int row;

    private JsonRows(boolean descends, ListVector result, int row) {
        this.descends = descends;
        this.result = result;
        this.row = row;
    }

    static void declare(Declarations functions) {
        functions
                .internal("json_each_rows")
                .add(List.of(ANY), call -> bind(call, false))
                .add(List.of(ANY, VARCHAR), call -> bind(call, false));
        functions
                .internal("json_tree_rows")
                .add(List.of(ANY), call -> bind(call, true))
                .add(List.of(ANY, VARCHAR), call -> bind(call, true));
    }

    private static Expression bind(CallSite call, boolean descends) {
        Kernel kernel = (arguments, result, count) -> {
            for (int row = 0; row < count; row++) {
                String path = arguments.length == 1 ? "$" : String.valueOf(arguments[1].get(row));
                new JsonRows(descends, (ListVector) result, row)
                        .write(JsonText.read((Bytes) Objects.requireNonNull(arguments[0].get(row))), path);
            }
        };
        return Documents.at(call, 0).returning(new ListType(ROW), new Body(constants -> kernel).canFail());
    }

    private void write(Json document, String pathText) {
        if (pathText.startsWith("/")) {
            throw Failures.invalid("The path of json_each or json_tree must start with $, not be a pointer.");
        }
        result.allocate(row, 0);
        Json value = document;
        long id = 0;
        for (JsonPath.Step step : JsonPath.single(pathText, "which json_each and json_tree do not take")
                .steps()) {
            int place = ((JsonPath.Single) step).placeIn(value);
            List<Json> children = value.children();
            if (place < 0 || place == children.size()) {
                return;
            }
            id += 1
                    + (value instanceof Json.Members ? place + 1L : 0)
                    + children.subList(0, place).stream()
                            .mapToLong(JsonRows::size)
                            .sum();
            value = children.get(place);
        }
        String path = pathText.startsWith("$") ? pathText : pathText.isEmpty() ? "$" : "$." + quoted(pathText);
        if (descends || !Documents.isContainer(value)) {
            add(null, value, id, null, path, path);
        }
        addChildren(value, id, path);
    }

    /** Returns the id that follows the last child's. */
    private long addChildren(Json parent, long parentId, String path) {
        long id = parentId + 1;
        List<Json> children = parent.children();
        for (int place = 0; place < children.size(); place++) {
            String key = String.valueOf(place);
            String fullKey = path + "[" + place + "]";
            if (parent instanceof Json.Members object) {
                key = object.members().get(place).name();
                fullKey = path + "." + (PLAIN_KEY.matcher(key).matches() ? key : quoted(key));
                id++;
            }
            Json child = children.get(place);
            add(key, child, id, descends ? Int128.of(parentId) : null, fullKey, path);
            id = descends ? addChildren(child, id, fullKey) : id + size(child);
        }
        return id;
    }

    private void add(@Nullable String key, Json value, long id, @Nullable Int128 parent, String fullKey, String path) {
        Bytes text = Bytes.of(JsonText.write(value));
        Bytes atom = Documents.isContainer(value) || value == Json.Word.NULL ? null : text;
        result.elements()
                .set(
                        result.extend(row, 1),
                        new Items(Arrays.asList(
                                key == null ? null : Bytes.of(key),
                                text,
                                Bytes.of(Documents.kind(value)),
                                atom,
                                Int128.of(id),
                                parent,
                                Bytes.of(fullKey),
                                Bytes.of(path))));
    }

    private static long size(Json value) {
        long size = 1;
        for (Json child : value.children()) {
            size += size(child) + (value instanceof Json.Members ? 1 : 0);
        }
        return size;
    }

    private static String quoted(String key) {
        return '"' + key.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
