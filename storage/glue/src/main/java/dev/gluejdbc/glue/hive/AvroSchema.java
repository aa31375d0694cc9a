package dev.gluejdbc.glue.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.codec.StreamCodec;
import dev.gluejdbc.glue.catalog.Entry;
import dev.gluejdbc.glue.fetch.FileStart;
import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.glue.store.ObjectStore;
import dev.gluejdbc.glue.store.SingleFile;
import dev.gluejdbc.glue.store.StoredFile;
import dev.gluejdbc.glue.store.Stores;
import dev.gluejdbc.runtime.QueryContext;
import java.util.Optional;
import java.util.function.Function;

/** The schema that an Avro table declares, in its entry or in a file that the entry points to. */
final class AvroSchema {
    static final String LITERAL = "avro.schema.literal";

    private static final String URL = "avro.schema.url";
    private static final int MAX_BYTES = 4 << 20;

    private AvroSchema() {}

    /** It may wait for the file, which must lie where the catalog's tables may. */
    static Optional<String> of(Entry entry, QueryContext context) {
        return setting(entry, LITERAL)
                .or(() -> setting(entry, URL).map(url -> read(url, entry.lake().stores(), context)));
    }

    static boolean isDeclared(Entry entry) {
        return setting(entry, LITERAL).or(() -> setting(entry, URL)).isPresent();
    }

    /** The schema among the settings of a partition. */
    static Optional<String> literal(Function<String, Optional<String>> settings) {
        return settings.apply(LITERAL).filter(AvroSchema::isSet);
    }

    private static Optional<String> setting(Entry entry, String name) {
        return entry.parameter(name).filter(AvroSchema::isSet);
    }

    /** Hive turns either setting off with the word {@code none}. */
    private static boolean isSet(String value) {
        return !value.isBlank() && !value.strip().equalsIgnoreCase("none");
    }

    private static String read(String url, Stores stores, QueryContext context) {
        Location location = stores.locateStored(url);
        ObjectStore store = stores.storeOf(location);
        StoredFile file = context.await(SingleFile.at(store, location))
                .orElseThrow(() -> new QueryException(
                        SqlState.UNDEFINED_FILE,
                        "Its %s, %s, is missing, empty or forbidden.".formatted(URL, location)));
        if (file.size() > MAX_BYTES) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED, "Its %s, %s, is larger than 4 MiB.".formatted(URL, location));
        }
        return FileStart.inspect(
                store, file, Optional.of(StreamCodec.NONE), context, plain -> new String(plain.readAllBytes(), UTF_8));
    }
}
