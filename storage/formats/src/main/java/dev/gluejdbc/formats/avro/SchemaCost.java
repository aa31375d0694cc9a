package dev.gluejdbc.formats.avro;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Refuses a schema that the library would take minutes to parse, beyond the reach of a cancel. From each named type it
 * walks all the types that this one reaches, which for a chain of records takes the square of their number.
 */
final class SchemaCost {
    private static final long MAX_STEPS = 20_000_000;

    /** No shorter text comes near the limit. */
    private static final int HARMLESS_LENGTH = 100_000;

    private static final Set<String> KEYWORDS = Set.of(
            "null", "boolean", "int", "long", "float", "double", "bytes", "string", "record", "error", "enum", "fixed",
            "array", "map");

    /** By full name, the most types that each reaches. */
    private final Map<String, Long> reaches = new HashMap<>();

    private final long allTypes;
    private long types;
    private long steps;

    private SchemaCost(long allTypes) {
        this.allTypes = allTypes;
    }

    static void check(String text) {
        if (text.length() > HARMLESS_LENGTH && steps(text) > MAX_STEPS) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED,
                    "The Avro schema's named types together contain more than the limit of 20,000,000 types. Nest fewer records in one another.");
        }
    }

    private static long steps(String text) {
        JsonNode schema;
        try {
            schema = JsonMapper.builder()
                    .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
                    .build()
                    .readTree(text);
        } catch (JsonProcessingException malformed) {
            // The library fails in the same way.
            return 0;
        }
        SchemaCost count = new SchemaCost(0);
        count.reach(schema, "");
        SchemaCost cost = new SchemaCost(count.types);
        cost.reach(schema, "");
        return cost.steps;
    }

    private long reach(JsonNode type, String namespace) {
        types++;
        if (type.isTextual()) {
            // A type that is not complete yet might reach any other.
            return KEYWORDS.contains(type.asText())
                    ? 1
                    : reaches.getOrDefault(fullName(type.asText(), namespace), allTypes);
        }
        boolean isNamed = Set.of("record", "error", "enum", "fixed")
                .contains(type.path("type").asText());
        String name =
                fullName(type.path("name").asText(), type.path("namespace").asText(namespace));
        String inner = isNamed ? name.substring(0, name.lastIndexOf('.')) : namespace;
        long reach = 1;
        for (JsonNode part : parts(type)) {
            reach = Math.min(allTypes, reach + reach(part, inner));
        }
        if (isNamed) {
            reaches.put(name, reach);
            steps += reach;
        }
        return reach;
    }

    private static List<JsonNode> parts(JsonNode type) {
        Stream<JsonNode> parts = type.isArray()
                ? type.valueStream()
                : Stream.concat(
                        type.path("fields").valueStream().map(field -> field.path("type")),
                        Stream.of("type", "items", "values").map(type::path));
        return parts.filter(part -> !part.isMissingNode()).toList();
    }

    private static String fullName(String name, String namespace) {
        return name.contains(".") ? name : namespace + "." + name;
    }
}
