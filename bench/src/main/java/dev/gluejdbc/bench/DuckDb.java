package dev.gluejdbc.bench;

import java.net.URL;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;

/** Connections to DuckDB, the peer and the oracle. */
public final class DuckDb {
    static final String URL = "jdbc:duckdb:";

    /** DuckDB may neither download an extension nor take the machine's memory, and it spills outside the project. */
    static final Map<String, String> PROPERTIES = Map.of(
            "autoinstall_known_extensions",
            "false",
            "memory_limit",
            "4GB",
            "temp_directory",
            Path.of(System.getProperty("java.io.tmpdir"), "glue-jdbc-duckdb").toString());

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
