package dev.gluejdbc.function.json;

import dev.gluejdbc.function.cast.JsonScanner;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.function.loop.Kernels;
import dev.gluejdbc.function.loop.Row;
import dev.gluejdbc.function.loop.Slice;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.Json;
import dev.gluejdbc.type.JsonText;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a function makes of a value that its path has found.
 *
 * @param missing its result if there is none
 * @param direct does the same as {@code boxed} without a tree, for a value that is {@linkplain JsonScanner#isFoundAsWritten as
 *     it would be written}
 */
record Reading(
        Type type,
        Function<Json, @Nullable Object> boxed,
        @Nullable Object missing,
        @Nullable BiConsumer<Slice, Row> direct) {
    static final Reading AS_JSON =
            new Reading(SimpleType.JSON, value -> Bytes.of(JsonText.write(value)), null, Reading::copy);

    static final Reading AS_TEXT = new Reading(
            SimpleType.VARCHAR,
            value -> value == Json.Word.NULL ? null : Bytes.of(value.unquoted()),
            null,
            Reading::copyUnquoted);

    static final Reading AS_SCALAR = new Reading(
            SimpleType.VARCHAR,
            value -> value == Json.Word.NULL || Documents.isContainer(value) ? null : Bytes.of(JsonText.write(value)),
            null,
            Reading::copyScalar);

    static final Reading EXISTENCE =
            new Reading(SimpleType.BOOLEAN, value -> 1L, 0L, (value, row) -> row.setBoolean(true));

    Reading(Type type, Function<Json, @Nullable Object> boxed) {
        this(type, boxed, null, null);
    }

    @Nullable
    Object first(Json document, JsonPath path) {
        List<Json> found = path.find(document);
        return found.isEmpty() ? missing : boxed.apply(found.get(0));
    }

    /** Reads the first argument at a path without wildcards. At most the value that is found becomes a tree, if the scanner copes. */
    Body at(JsonPath path) {
        List<String> wanted = path.leadingKeys();
        Function<Row, @Nullable Object> fromTree = row -> first(JsonText.read(row.getString(0), wanted), path);
        List<JsonScanner.Step> steps = path.forScanner();
        if (steps == null) {
            return Kernels.boxed(fromTree);
        }
        return Kernels.perThread(() -> {
            JsonScanner scanner = new JsonScanner(steps);
            Slice value = new Slice();
            return Kernels.rows(row -> {
                if (!scanner.scan(row.getSlice(0))) {
                    row.setBoxed(fromTree.apply(row));
                } else if (!scanner.hasFound()) {
                    row.setBoxed(missing);
                } else if (direct != null && scanner.isFoundAsWritten()) {
                    direct.accept(scanner.found(value), row);
                } else {
                    row.setBoxed(boxed.apply(JsonText.read(scanner.found(value).toString(), List.of())));
                }
            });
        });
    }

    private static void copyUnquoted(Slice value, Row row) {
        if (value.byteAt(0) == '"') {
            row.setToCopy(value, 1, value.length() - 1);
        } else if (value.byteAt(0) == 'n') {
            row.setNull();
        } else {
            copy(value, row);
        }
    }

    private static void copyScalar(Slice value, Row row) {
        if (value.byteAt(0) == 'n' || isContainer(value)) {
            row.setNull();
        } else {
            copy(value, row);
        }
    }

    /** Without the spaces outside its strings. */
    private static void copy(Slice value, Row row) {
        row.allocate(0);
        int copied = 0;
        boolean isInString = false;
        for (int position = 0, end = isContainer(value) ? value.length() : 0; position < end; position++) {
            isInString ^= value.byteAt(position) == '"';
            if (!isInString && JsonScanner.isSpace(value.byteAt(position))) {
                row.append(value, copied, position);
                copied = position + 1;
            }
        }
        row.append(value, copied, value.length());
    }

    private static boolean isContainer(Slice value) {
        return value.byteAt(0) == '{' || value.byteAt(0) == '[';
    }
}
