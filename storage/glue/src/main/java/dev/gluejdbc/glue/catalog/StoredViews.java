package dev.gluejdbc.glue.catalog;

import dev.gluejdbc.glue.metastore.Inputs;
import dev.gluejdbc.spi.View;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.SerDeInfo;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableInput;

/** Views as DuckDB's Glue extension stores them. */
final class StoredViews {
    private static final String MARKER = "duckdb_view";
    private static final String VERSION = "duckdb_view_version";
    private static final String DATABASE = "duckdb_view_default_database";
    private static final String SECURE = "duckdb_view_secure";
    /** Without it Trino takes a view for Hive's, and version 434 then refuses to list any column of the database. */
    private static final String NOT_HIVE = "presto_view";

    private static final int MAX_TEXT = 409_600;

    private StoredViews() {}

    static boolean isOurs(Entry entry) {
        return entry.isView() && entry.isSet(MARKER);
    }

    static View read(Entry entry) {
        Table stored = entry.stored();
        String sql = Entry.present(stored.viewOriginalText())
                .or(() -> Entry.present(stored.viewExpandedText()))
                .map(AthenaViews::queryOf)
                .orElse("");
        return new View(
                entry.name(),
                entry.fields(),
                sql,
                entry.isSet(SECURE),
                entry.comment(),
                stored.parameters(),
                refusal(entry));
    }

    static TableInput create(View view, String database) {
        return write(view, database, Table.builder().build());
    }

    static TableInput replace(View view, Entry replaced) {
        if (!isOurs(replaced)) {
            throw EntryKinds.foreign("replace", replaced);
        }
        return write(view, replaced.name().schema(), replaced.stored());
    }

    /** Keeps whatever else the entry that it replaces holds. Trino and Spark fail on a view without a SerdeInfo. */
    private static TableInput write(View view, String database, Table replaced) {
        Map<String, String> parameters = new LinkedHashMap<>(replaced.parameters());
        parameters.keySet().removeIf(key -> key.startsWith(MARKER));
        parameters.putAll(Map.of(MARKER, "true", VERSION, "1", DATABASE, database, NOT_HIVE, "true"));
        if (view.secure()) {
            parameters.put(SECURE, "true");
        }
        List<Column> columns = view.fields().stream()
                .map(field -> Column.builder()
                        .name(GlueLimits.name("column", field.name()))
                        .type(GlueTypes.describe(field))
                        .build())
                .toList();
        String sql = GlueLimits.text("The view's query", view.sql(), MAX_TEXT);
        return Inputs.of(replaced)
                .name(GlueLimits.name("view", view.name().name()))
                .tableType("VIRTUAL_VIEW")
                .parameters(parameters)
                .viewOriginalText(sql)
                .viewExpandedText(sql)
                .storageDescriptor(storage -> storage.columns(columns)
                        .location("")
                        .serdeInfo(SerDeInfo.builder().build()))
                .build();
    }

    private static Optional<String> refusal(Entry entry) {
        if (!isOurs(entry)) {
            return Optional.of(EntryKinds.foreign("read", entry).getMessage());
        }
        Optional<String> version = entry.parameter(VERSION).filter(found -> !found.equals("1"));
        if (version.isPresent()) {
            return Optional.of("Cannot read view %s: it has format version %s. Use a newer driver."
                    .formatted(entry.name(), version.get()));
        }
        return entry.parameter(DATABASE)
                .filter(database -> !database.equalsIgnoreCase(entry.name().schema()))
                .map(database ->
                        "Cannot read view %s: it was written for the database %s, whose tables its names mean. Create it again."
                                .formatted(entry.name(), database));
    }
}
