package dev.gluejdbc.bench;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.duckdb.DuckDBConnection;

/** One table of web events, and the shapes of query that TPC lacks. It is measured on disk only. */
final class EventsData extends Dataset {
    private static final long ROWS_AT_SCALE_ONE = 10_000_000;

    private final NamedQueries shapes = NamedQueries.read("shapes.sql");

    EventsData(Path dataFolder, double scale) {
        super("Web events", dataFolder.resolve("events"), scale);
    }

    @Override
    List<Table> tables() {
        return List.of(new Table("events", List.of(), Optional.empty()));
    }

    @Override
    void generate(Table table, DuckDBConnection duckDb) throws SQLException {
        execute(duckDb, "SET VARIABLE row_count = %d::BIGINT".formatted(Math.round(ROWS_AT_SCALE_ONE * scale())));
        execute(duckDb, NamedQueries.resource("events.sql"));
    }

    @Override
    List<String> queries() {
        return shapes.names();
    }

    @Override
    Map<String, String> statements(String query, Connection duckDb) {
        return Map.of(query, shapes.text(query));
    }
}
