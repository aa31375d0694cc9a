package dev.gluejdbc.function.json;

import dev.gluejdbc.expression.Call;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.function.cast.TrinoJsonText;
import dev.gluejdbc.trino.ScalarTranslation;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.trino.TrinoLiterals;
import dev.gluejdbc.type.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The {@link JsonLookups} in Trino's SQL. Each reads the text that Trino's {@code json_extract} finds at a constant path. */
enum TrinoLookups implements ScalarTranslation {
    AS_JSON,
    AS_TEXT,
    AS_SCALAR,
    EXISTENCE,
    KIND,
    KEYS,
    LENGTH;

    /** Trino takes such a step for a key or for an index, according to what it meets. */
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\p{Nd}+");

    @Override
    public String template(TrinoCall call) {
        List<JsonPath.Step> steps = new ArrayList<>(call.size() == 1 ? List.of() : steps(call, call.argument(1)));
        Expression source = call.argument(0);
        // A chain of arrows is one path, except where a missing value and a NULL document differ.
        while (this != EXISTENCE
                && source instanceof Call inner
                && inner.function().translation().orElse(null) == AS_JSON) {
            steps.addAll(0, steps(call, inner.arguments().get(1)));
            source = inner.arguments().get(0);
        }
        String document = call.operand(source);
        String found = call.letOnce(finite(document, call.letOnce(find(call, document, steps))));
        return switch (this) {
            case AS_TEXT ->
                "IF(starts_with(%1$s, '\"'), json_extract_scalar(%1$s, '$'), %2$s)"
                        .formatted(found, TrinoJsonText.respelt(call, "nullif(" + found + ", 'null')"));
            case AS_SCALAR ->
                "IF(substr(%s, 1, 1) NOT IN ('n', '[', '{'), %s)".formatted(found, TrinoJsonText.respelt(call, found));
            case KIND -> kind(found);
            case KEYS ->
                "IF(%1$s IS NOT NULL, map_keys(CAST(json_parse(IF(starts_with(%1$s, '{'), %1$s, '{}')) AS map(varchar, json))))"
                        .formatted(found);
            case LENGTH -> "IF(%1$s IS NOT NULL, coalesce(json_array_length(%1$s), 0))".formatted(found);
            case EXISTENCE -> "IF(%s IS NOT NULL, %s IS NOT NULL)".formatted(document, found);
            case AS_JSON -> TrinoJsonText.respelt(call, found);
        };
    }

    private static List<JsonPath.Step> steps(TrinoCall call, Expression path) {
        Object value = path instanceof Literal literal ? literal.value() : null;
        if (value instanceof Long index) {
            return List.of(new JsonPath.Index(index));
        }
        if (value instanceof Bytes text) {
            return JsonPath.parse(text.toString()).steps();
        }
        throw call.refuse("needs a single constant path in Trino");
    }

    /** Trino stops reading at the value, and gives NULL for bad text, so the whole is parsed first. */
    private static String find(TrinoCall call, String document, List<JsonPath.Step> steps) {
        StringBuilder path = new StringBuilder("$");
        List<String> conditions = new ArrayList<>(List.of("json_parse(" + document + ") IS NOT NULL"));
        for (JsonPath.Step step : steps) {
            String name = name(call, step);
            boolean isEither = step instanceof JsonPath.Token
                    && JsonPath.POINTER_INDEX.matcher(name).matches();
            if (NUMBER.matcher(name).matches() && !isEither) {
                conditions.add("json_array_length(%s) IS %sNULL"
                        .formatted(extracted(document, path), step instanceof JsonPath.Index ? "NOT " : ""));
            }
            path.append("[\"")
                    .append(name.replace("\\", "\\\\").replace("\"", "\\\""))
                    .append("\"]");
        }
        return "CASE WHEN %s THEN fail('A text with half a character is not JSON.') WHEN %s THEN json_format(%s) END"
                .formatted(
                        TrinoJsonText.hasHalfCharacter(document),
                        String.join(" AND ", conditions),
                        extracted(document, path));
    }

    private static String name(TrinoCall call, JsonPath.Step step) {
        if (step instanceof JsonPath.Index index && index.index() >= 0) {
            return Long.toString(index.index());
        }
        if (step instanceof JsonPath.Key || step instanceof JsonPath.Token) {
            return ((JsonPath.Single) step).name();
        }
        throw call.refuse("has a path with a wildcard or from an array's end, which Trino's lack");
    }

    private static String extracted(String document, CharSequence path) {
        return "json_extract(" + document + ", " + TrinoLiterals.text(path.toString()) + ")";
    }

    /** Trino makes a string of a number beyond the range of doubles. */
    private static String finite(String document, String found) {
        return "IF(strpos(%1$s, 'Infinity\"') > 0 AND regexp_like(%2$s, '[0-9][eE]\\+?[0-9]{3}|[0-9]{200}'), %3$s, %1$s)"
                .formatted(found, document, TrinoJsonText.unusualNumber());
    }

    private static String kind(String found) {
        return """
        CASE substr(%1$s, 1, 1) WHEN '{' THEN 'OBJECT' WHEN '[' THEN 'ARRAY' WHEN '"' THEN 'VARCHAR' WHEN 'n' THEN 'NULL' \
        WHEN 't' THEN 'BOOLEAN' WHEN 'f' THEN 'BOOLEAN' ELSE CASE WHEN NOT regexp_like(%1$s, '\\A-?[0-9]{1,20}\\z') THEN 'DOUBLE' \
        WHEN CAST(%1$s AS decimal(20,0)) BETWEEN 0 AND DECIMAL '18446744073709551615' THEN 'UBIGINT' \
        WHEN TRY_CAST(%1$s AS bigint) < 0 THEN 'BIGINT' WHEN %1$s IS NOT NULL THEN 'DOUBLE' END END\
        """.formatted(found);
    }
}
