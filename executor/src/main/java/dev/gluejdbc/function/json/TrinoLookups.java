package dev.gluejdbc.function.json;

import static dev.gluejdbc.function.json.JsonPath.Wildcard.ELEMENTS;
import static dev.gluejdbc.type.SimpleType.BIGINT;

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
    private static final String NUMBER = "[-+]?\\p{Nd}+";

    /** Each index repeats the path before it. */
    private static final int MAX_STEPS = 50;

    @Override
    public String template(TrinoCall call) {
        List<JsonPath.Step> steps = new ArrayList<>(call.size() == 1 ? List.of() : steps(call, call.argument(1)));
        Expression source = call.argument(0);
        // A chain of arrows is one path, except where a missing value and a NULL document differ.
        while (this != EXISTENCE
                && !steps.contains(ELEMENTS)
                && source instanceof Call inner
                && inner.function().translation().orElse(null) == AS_JSON) {
            steps.addAll(0, steps(call, inner.arguments().get(1)));
            source = inner.arguments().get(0);
        }
        if (steps.size() > MAX_STEPS) {
            throw call.refuse("has a path of over " + MAX_STEPS + " steps, which has no translation");
        }
        String document = call.operand(source);
        int wildcard = steps.indexOf(ELEMENTS);
        String found = call.letOnce(checked(call, document, wildcard < 0 ? steps : steps.subList(0, wildcard)));
        if (wildcard < 0) {
            return read(call, found, document);
        }
        String item = call.variable();
        String each = "transform(%1$s, %2$s -> %3$s)";
        String places = "trim_array(sequence(0, coalesce(json_array_length(%s), 0)), 1)".formatted(found);
        String elements = each.formatted(places, item, element(found, item));
        String values = each.formatted(elements, item, find(call, item, steps.subList(wildcard + 1, steps.size())));
        return "IF(%s IS NOT NULL, %s)"
                .formatted(
                        document,
                        each.formatted(
                                "filter(%1$s, %2$s -> %2$s IS NOT NULL)".formatted(values, item),
                                item,
                                read(call, item, document)));
    }

    private String read(TrinoCall call, String found, String document) {
        return switch (this) {
            case AS_JSON -> TrinoJsonText.respelt(call, found);
            case AS_TEXT ->
                "IF(starts_with(%1$s, '\"'), json_extract_scalar(%1$s, '$'), %2$s)"
                        .formatted(found, TrinoJsonText.respelt(call, "nullif(" + found + ", 'null')"));
            case AS_SCALAR ->
                "IF(substr(%s, 1, 1) NOT IN ('n', '[', '{'), %s)".formatted(found, TrinoJsonText.respelt(call, found));
            case EXISTENCE -> "IF(%s IS NOT NULL, %s IS NOT NULL)".formatted(document, found);
            case KIND -> kind(found);
            // Unlike json_parse, json_extract keeps the order of the keys.
            case KEYS ->
                "IF(%1$s IS NOT NULL, map_keys(CAST(json_extract(IF(starts_with(%1$s, '{'), %1$s, '{}'), '$') AS map(varchar, json))))"
                        .formatted(found);
            case LENGTH -> "IF(%1$s IS NOT NULL, coalesce(json_array_length(%1$s), 0))".formatted(found);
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

    /**
     * Trino stops reading at the value, and gives NULL for bad text, so the whole is parsed first. It also makes a string of a number
     * beyond the range of doubles.
     */
    private static String checked(TrinoCall call, String document, List<JsonPath.Step> steps) {
        String found = call.letOnce(
                "CASE WHEN %s THEN fail('A text with half a character is not JSON.') WHEN json_parse(%s) IS NOT NULL THEN %s END"
                        .formatted(
                                TrinoJsonText.hasHalfCharacter(document),
                                document,
                                findFromEnds(call, document, steps)));
        return "IF(strpos(%1$s, 'Infinity\"') > 0 AND regexp_like(%2$s, '[0-9][eE]\\+?[0-9]{3}|[0-9]{200}'), %3$s, %1$s)"
                .formatted(found, document, TrinoJsonText.unusualNumber());
    }

    /** Trino's paths count only forward, so the array of any other step is found first, and measured. */
    private static String findFromEnds(TrinoCall call, String document, List<JsonPath.Step> steps) {
        for (int place = 0; place < steps.size(); place++) {
            if (steps.get(place) instanceof JsonPath.Index index && index.index() < 0) {
                String array = call.letOnce(find(call, document, steps.subList(0, place)));
                String position =
                        "(json_array_length(%s) + %s)".formatted(array, TrinoLiterals.of(BIGINT, index.index()));
                return findFromEnds(
                        call,
                        call.letOnce("IF(%s >= 0, %s)".formatted(position, element(array, position))),
                        steps.subList(place + 1, steps.size()));
            }
        }
        return find(call, document, steps);
    }

    private static String element(String array, String position) {
        return "json_format(json_extract(%s, '$[' || CAST(%s AS varchar) || ']'))".formatted(array, position);
    }

    private static String find(TrinoCall call, String document, List<JsonPath.Step> steps) {
        StringBuilder path = new StringBuilder("$");
        List<String> conditions = new ArrayList<>();
        for (JsonPath.Step step : steps) {
            String name = name(call, step);
            boolean isEither = step instanceof JsonPath.Token
                    && JsonPath.POINTER_INDEX.matcher(name).matches();
            if (name.matches(NUMBER) && !isEither) {
                conditions.add("json_array_length(%s) IS %sNULL"
                        .formatted(extracted(document, path), step instanceof JsonPath.Index ? "NOT " : ""));
            }
            path.append("[\"")
                    .append(name.replace("\\", "\\\\").replace("\"", "\\\""))
                    .append("\"]");
        }
        String found = "json_format(" + extracted(document, path) + ")";
        return conditions.isEmpty() ? found : "IF(%s, %s)".formatted(String.join(" AND ", conditions), found);
    }

    private static String name(TrinoCall call, JsonPath.Step step) {
        if (step instanceof JsonPath.Index index && index.index() >= 0) {
            return Long.toString(index.index());
        }
        if (step instanceof JsonPath.Key || step instanceof JsonPath.Token) {
            return ((JsonPath.Single) step).name();
        }
        throw call.refuse(
                "has [#] or a wildcard other than one [*], or counts from an array's end after that, which has no translation");
    }

    private static String extracted(String document, CharSequence path) {
        return "json_extract(" + document + ", " + TrinoLiterals.text(path.toString()) + ")";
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
