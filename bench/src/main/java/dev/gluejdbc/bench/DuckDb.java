package dev.gluejdbc.bench;

import java.net.URL;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;

/** Connections to DuckDB, the peer and the oracle. */
public final class DuckDb {
    static final String URL = "jdbc:duckdb:";

    /** DuckDB may neither download an extension nor take the machine's memory. */
    static final Map<String, String> PROPERTIES =
            Map.of("autoinstall_known_extensions", "false", "memory_limit", "4GB");

    private DuckDb() {}

    /** An empty database in memory. */
    public static Connection connect() throws SQLException {
        Properties properties = new Properties();
        properties.putAll(PROPERTIES);
        return DriverManager.getConnection(URL, properties);
    }

    /** A path or other text as a SQL string. */
    public static String literal(Object text) {
        return "'" + text.toString().replace("'", "''") + "'";
    }
}
