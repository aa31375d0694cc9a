package dev.gluejdbc.glue.catalog;

import dev.gluejdbc.glue.store.Stores;
import java.util.List;
import java.util.Map;

/**
 * The parameters by which a table points a reader, ours or another engine's, at files outside its location. Once stored
 * they are trusted, so a fenced statement may set them only to what it could name itself.
 */
final class LocationParameters {
    private static final List<String> NAMES =
            List.of("avro.schema.url", "metadata_location", "path", "storage.location.template");

    private LocationParameters() {}

    static void check(Map<String, String> parameters, Stores stores) {
        parameters.forEach((name, value) -> {
            if (stores.isFenced() && NAMES.stream().anyMatch(name::equalsIgnoreCase)) {
                // As Entry.parameter will read it.
                stores.locate(value.strip());
            }
        });
    }
}
