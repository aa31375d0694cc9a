package dev.gluejdbc.glue.catalog;

import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.glue.io.StatementMemo;
import dev.gluejdbc.runtime.QueryContext;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.services.glue.model.Table;

/** A statement's requests for single tables. One that was started early serves all later mentions of its table. */
record TableLookups(Lake lake, QueryContext context) {
    void start(String database, String name) {
        started().computeIfAbsent(List.of(database, name), absent -> request(database, name));
    }

    /** The table, or none. */
    CompletableFuture<List<Table>> of(String database, String name) {
        return Objects.requireNonNullElseGet(started().get(List.of(database, name)), () -> request(database, name));
    }

    private Map<List<String>, CompletableFuture<List<Table>>> started() {
        return StatementMemo.get(
                context, List.of(TableLookups.class, lake.metastore().identity()), ConcurrentHashMap::new);
    }

    private CompletableFuture<List<Table>> request(String database, String name) {
        return lake.recent(
                context,
                "table",
                List.of(database, name),
                metastore -> Futures.map(
                        metastore.table(database, name), table -> table.stream().toList()));
    }
}
