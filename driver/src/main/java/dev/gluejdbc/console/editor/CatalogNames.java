package dev.gluejdbc.console.editor;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/**
 * The names that Tab offers. Each list is fetched when it is first wanted, on a thread of its own, and covers one
 * schema or one table. A list that is late counts as empty until it has arrived, so the prompt never hangs on Glue.
 */
final class CatalogNames {
    private static final Pattern CHANGE = Pattern.compile(
            "(?i)\\b(?:create|drop|alter|attach|detach|call|use|set|reset|rollback|abort)\\b|\\.read|\\\\i\\b");

    /** Others change the catalog too. */
    private static final Duration MAX_AGE = Duration.ofMinutes(5);

    private final Connection connection;
    private final Duration patience;
    private final Map<List<String>, Listing> listings = new HashMap<>();
    private long deadline;
    private boolean late;

    private record Listing(FutureTask<List<String>> names, long start) {}

    CatalogNames(Connection connection, Duration patience) {
        this.connection = connection;
        this.patience = patience;
    }

    void beforeRunning(String text) {
        if (CHANGE.matcher(text).find()) {
            listings.clear();
        }
    }

    /** The lookups from here to the next call share one spell of patience. */
    void startCompletion() {
        deadline = System.nanoTime() + patience.toNanos();
        late = false;
    }

    /** Whether one of those lookups has come back empty for want of time. */
    boolean isLate() {
        return late;
    }

    String currentCatalog() throws SQLException {
        return connection.getCatalog();
    }

    String currentSchema() throws SQLException {
        return connection.getSchema();
    }

    List<String> catalogs() {
        return get(List.of("catalogs"), () -> read(metaData().getCatalogs(), "TABLE_CAT"));
    }

    List<String> schemas(String catalog) {
        return get(List.of("schemas", catalog), () -> read(metaData().getSchemas(catalog, null), "TABLE_SCHEM"));
    }

    List<String> tables(String catalog, String schema) {
        return get(
                List.of("tables", catalog, schema),
                () -> read(metaData().getTables(catalog, exactly(schema), null, null), "TABLE_NAME"));
    }

    List<String> columns(String catalog, String schema, String table) {
        return get(
                List.of("columns", catalog, schema, table),
                () -> read(metaData().getColumns(catalog, exactly(schema), exactly(table), null), "COLUMN_NAME"));
    }

    List<String> types() {
        return get(List.of("types"), () -> read(metaData().getTypeInfo(), "TYPE_NAME"));
    }

    List<String> functions(boolean returningTables) {
        return get(List.of(returningTables ? "table functions" : "functions"), () -> {
            List<String> names = new ArrayList<>();
            try (ResultSet functions = metaData().getFunctions(null, null, null)) {
                while (functions.next()) {
                    if (returningTables
                            == (functions.getInt("FUNCTION_TYPE") == DatabaseMetaData.functionReturnsTable)) {
                        names.add(functions.getString("FUNCTION_NAME"));
                    }
                }
            }
            return names;
        });
    }

    private List<String> get(List<String> key, Callable<List<String>> fetch) {
        Listing listing = listings.get(key);
        if (listing == null || System.nanoTime() - listing.start() > MAX_AGE.toNanos()) {
            listing = new Listing(new FutureTask<>(fetch), System.nanoTime());
            listings.put(key, listing);
            Thread thread = new Thread(listing.names(), "glue-sql-completion");
            thread.setDaemon(true);
            thread.start();
        }
        try {
            return listing.names().get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException slow) {
            late = true;
        } catch (ExecutionException refused) {
            // Running the statement will tell why. The next Tab tries again.
            listings.remove(key);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
        return List.of();
    }

    private DatabaseMetaData metaData() throws SQLException {
        return connection.getMetaData();
    }

    /** As a wildcard, the underscore of a name would turn one lookup into a listing. */
    private static String exactly(String name) {
        return name.replaceAll("[\\\\_%]", "\\\\$0");
    }

    private static List<String> read(ResultSet listing, String column) throws SQLException {
        try (listing) {
            List<String> names = new ArrayList<>();
            while (listing.next()) {
                names.add(listing.getString(column));
            }
            return names;
        }
    }
}
