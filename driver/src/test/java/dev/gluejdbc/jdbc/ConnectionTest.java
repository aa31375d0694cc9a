package dev.gluejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.jdbc.connect.Logging;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class ConnectionTest extends ConnectedTest {
    @Test
    void appliesPropertiesAndWarnsOfUnknownOnes() throws SQLException {
        try (Connection other = DriverManager.getConnection("jdbc:glue:memory?timezone=Asia/Tokyo&thraeds=hunter2")) {
            assertThat(read(
                            other.createStatement().executeQuery("SELECT TIMESTAMPTZ '2024-01-01 00:00:00+00' AS t"),
                            "t"))
                    .containsExactly("2024-01-01 09:00:00+09");
            assertThat(other.getWarnings().getMessage())
                    .contains("thraeds", "\"threads\"")
                    .doesNotContain("hunter2");
            assertThat(other.getMetaData().getURL()).isEqualTo("jdbc:glue:memory");
        }
        assertState("22023", () -> DriverManager.getConnection("jdbc:glue:memory?threads=0"));
    }

    @Test
    void sharesNoTablesWithOtherConnections() throws SQLException {
        statement.execute("CREATE TABLE t(a INT)");
        try (Connection other = DriverManager.getConnection("jdbc:glue:memory")) {
            assertState("42P01", () -> other.createStatement().execute("FROM t"));
        }
    }

    @Test
    void followsUseAndSetSchema() throws SQLException {
        statement.execute("CREATE SCHEMA Sales; USE sales");
        connection.setCatalog("memory");
        assertThat(connection.getCatalog() + "." + connection.getSchema()).isEqualTo("memory.Sales");
        connection.setSchema("main");
        assertThat(row("SELECT current_schema()").getString(1)).isEqualTo("main");
        assertState("3F000", () -> connection.setSchema("nope"));
    }

    @Test
    void saysThatARollbackUndidNothing() throws SQLException {
        connection.setAutoCommit(false);
        row("SELECT 1");
        connection.rollback();
        assertThat((Object) connection.getWarnings()).isNull();
        statement.execute("CREATE TABLE t AS SELECT 1");
        connection.rollback();
        assertThat(connection.getWarnings().getMessage()).contains("Nothing was undone");
    }

    @Test
    void changesOnlyTempWhileReadOnly() throws SQLException {
        statement.execute("CREATE TABLE t(a INT)");
        connection.setReadOnly(true);
        for (String sql : List.of(
                "INSERT INTO t VALUES (1)",
                "DROP TABLE t",
                "CREATE VIEW v AS FROM t",
                "CREATE SCHEMA s",
                "CREATE TABLE u(a INT)")) {
            assertState("25006", () -> statement.execute(sql));
        }
        assertThat(statement.executeUpdate("CREATE TEMP TABLE u AS SELECT 1")).isEqualTo(1);
    }

    @Test
    void closesItsStatementsAndResults() throws SQLException {
        ResultSet result = statement.executeQuery("FROM range(100000000)");
        connection.close();
        assertThat(statement.isClosed() && result.isClosed() && !connection.isValid(0))
                .isTrue();
        assertState("08003", () -> statement.execute("SELECT 1"));
        assertState("24000", result::next);
    }

    @Test
    void endsARunningQueryWhenAnotherThreadClosesIt() throws Exception {
        ResultSet result =
                statement.executeQuery("FROM range(9000000000000000000) WHERE range % 8000000000000000000 < 100000");
        CompletableFuture<Void> reading = CompletableFuture.runAsync(
                () -> assertThatThrownBy(() -> read(result)).isInstanceOf(SQLException.class));
        connection.close();
        reading.get();
    }

    @Test
    void leavesNoThreadAfterTheLastClose() throws Exception {
        statement.setQueryTimeout(60);
        statement.executeQuery("FROM range(100000000)");
        List<Thread> ours = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("glue-jdbc"))
                .toList();
        assertThat(ours).isNotEmpty().allMatch(Thread::isDaemon);
        connection.close();
        for (Thread thread : ours) {
            thread.join(30_000);
        }
        assertThat(ours).noneMatch(Thread::isAlive);
    }

    @Test
    void keepsTheLibrariesSilentWhenTheDriverLogsEverything() {
        Logging.PARENT.setLevel(Level.ALL);
        try {
            assertThat(Logger.getLogger("dev.gluejdbc.shaded.netty.handler.logging.LoggingHandler")
                            .isLoggable(Level.FINE))
                    .isFalse();
        } finally {
            Logging.PARENT.setLevel(Level.OFF);
        }
    }

    @Test
    void leavesNoTransactionToAPoolsNextBorrower() throws SQLException {
        statement.execute("BEGIN");
        connection.endRequest();

        assertState("25P01", () -> statement.execute("COMMIT"));
    }

    @Test
    void refusesNullArgumentsAndCallsAfterItsEndWithAState() throws SQLException {
        assertState("22023", () -> connection.unwrap(null));
        assertState("22023", () -> connection.setClientInfo(null, "x"));
        assertState("22023", () -> connection.createBlob().setBytes(1, null));
        assertState("0A000", () -> connection.setShardingKey(null));
        connection.close();
        assertState("08003", connection::createClob);
        assertState("08003", () -> connection.setClientInfo("a", "b"));
    }
}
