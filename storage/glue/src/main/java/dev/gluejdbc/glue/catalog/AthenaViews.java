package dev.gluejdbc.glue.catalog;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import java.io.IOException;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Athena, Presto and Trino store a view as a comment that holds JSON in Base64. */
final class AthenaViews {
    private static final Pattern ENVELOPE = Pattern.compile("/\\* Presto (?:Materialized )?View: (\\S*+) \\*/");
    private static final JsonFactory JSON = JsonFactory.builder()
            .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
            .build();

    private AthenaViews() {}

    /** The query in such a text, or nothing if it is damaged. Any other text is a query already. */
    static String queryOf(String stored) {
        Matcher envelope = ENVELOPE.matcher(stored.strip());
        if (!envelope.matches()) {
            return stored;
        }
        try (JsonParser json = JSON.createParser(Base64.getDecoder().decode(envelope.group(1)))) {
            json.nextToken();
            for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
                json.nextToken();
                if (field.equals("originalSql")) {
                    return json.getValueAsString("").strip();
                }
                json.skipChildren();
            }
            return "";
        } catch (IOException | IllegalArgumentException damaged) {
            return "";
        }
    }
}
