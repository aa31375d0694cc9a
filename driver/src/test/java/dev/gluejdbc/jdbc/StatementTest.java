package dev.gluejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.gluejdbc.session.Command;
import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class StatementTest extends ConnectedTest {
    @Test
    void givesOneResultForEachStatementOfAScript() throws SQLException {
        assertThat(statement.execute("CREATE TABLE t(a INT); INSERT INTO t VALUES (1), (2); FROM t; DROP TABLE t"))
                .isFalse();
        assertThat(statement.getUpdateCount()).isZero();
        assertThat(statement.getMoreResults()).isFalse();
        assertThat(statement.getUpdateCount()).isEqualTo(2);
        assertThat(statement.getMoreResults()).isTrue();
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
        assertThat(read(statement.getResultSet(), "a")).containsExactly("1", "2");
        assertThat(statement.getMoreResults()).isFalse();
        assertThat(statement.getUpdateCount()).isZero();
        assertThat(statement.getMoreResults()).isFalse();
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
    }

    @Test
    void stopsAScriptAtItsFirstErrorAndSurvives() throws SQLException {
        assertState("22012", () -> statement.execute("CREATE TABLE a(x INT); SELECT 1 // 0; CREATE TABLE b(x INT)"));
        assertThat(read(statement.executeQuery("SHOW TABLES"), "name")).containsExactly("a");
    }

    @Test
    void runsNothingWhenAskedForTheWrongKindOfResult() throws SQLException {
        assertState("55000", () -> statement.executeQuery("CREATE TABLE t(a INT)"));
        assertState("55000", () -> statement.executeUpdate("CREATE TABLE t(a INT); FROM t"));
        assertThat(read(statement.executeQuery("SHOW TABLES"), "name")).isEmpty();
    }

    @Test
    void keepsAnEarlierResultOpenOnlyWhenAsked() throws SQLException {
        statement.execute("SELECT 1 AS a; SELECT 2 AS a; SELECT 3 AS a");
        ResultSet first = statement.getResultSet();
        statement.getMoreResults(Statement.KEEP_CURRENT_RESULT);
        ResultSet second = statement.getResultSet();
        statement.getMoreResults();
        assertThat(second.isClosed()).isTrue();
        assertThat(read(first, "a")).containsExactly("1");
        assertThat(read(statement.getResultSet(), "a")).containsExactly("3");
    }

    @Test
    void servesManyUnreadResultsAtOnce() throws SQLException {
        List<ResultSet> results = new ArrayList<>();
        for (int open = 0; open < 20; open++) {
            results.add(row("FROM range(9000000000000)"));
        }
        for (ResultSet result : results) {
            for (long expected = 1; expected < 10_000; expected++) {
                result.next();
                assertThat(result.getLong(1)).isEqualTo(expected);
            }
        }
    }

    @Test
    void limitsTheRowsOfResultsButNotOfWrites() throws SQLException {
        statement.setMaxRows(2);
        assertThat(read(statement.executeQuery("FROM range(9000000000000)"), "range"))
                .containsExactly("0", "1");
        assertThat(statement.executeUpdate("CREATE TABLE t AS SELECT range AS a, 1 AS b, 2 AS c FROM range(5)"))
                .isEqualTo(5);
        assertThat(read(statement.executeQuery("DESCRIBE t"), "column_name")).containsExactly("a", "b");
    }

    @Test
    void cancelsAWriteFromAnotherThreadAndLeavesNothing() throws Exception {
        CompletableFuture<Void> running = CompletableFuture.runAsync(
                () -> assertState("57014", () -> statement.execute("CREATE TABLE t AS " + ENDLESS)));
        while (!running.isDone()) {
            statement.cancel();
            Thread.sleep(50);
        }
        running.get();
        assertThat(read(statement.executeQuery("SHOW TABLES"), "name")).isEmpty();
    }

    @Test
    void neverLetsACancelledResultLookFinished() throws SQLException {
        ResultSet result = statement.executeQuery("FROM range(9000000000000)");
        statement.cancel();
        assertState("57014", () -> read(result));
        assertState("57014", result::next);
    }

    @Test
    void stopsWhenItsThreadIsInterrupted() {
        Thread.currentThread().interrupt();
        assertState("57014", () -> statement.execute("CREATE TABLE t AS " + ENDLESS));
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void timesOutAQueryButNotASlowReader() throws Exception {
        statement.setQueryTimeout(1);
        assertState("57014", () -> statement.executeQuery(ENDLESS)).isInstanceOf(SQLTimeoutException.class);
        statement.setQueryTimeout(2);
        ResultSet result = statement.executeQuery("FROM range(5000)");
        Thread.sleep(2100);
        assertThat(read(result)).hasSize(5000);
    }

    @Test
    void reportsHowFarABatchGot() throws SQLException {
        statement.addBatch("CREATE TABLE t(a INT NOT NULL)");
        statement.addBatch("INSERT INTO t VALUES (1), (2)");
        statement.addBatch("INSERT INTO t VALUES (NULL)");
        BatchUpdateException failure = catchThrowableOfType(BatchUpdateException.class, statement::executeBatch);
        assertThat(failure.getUpdateCounts()).containsExactly(0, 2);
        assertThat(failure.getSQLState()).isEqualTo("23502");
        assertThat(statement.executeBatch()).isEmpty();
    }

    @Test
    void closesOnCompletionButNotOnBeingRunAgain() throws SQLException {
        statement.closeOnCompletion();
        statement.executeQuery("SELECT 1");
        statement.executeQuery("SELECT 2").close();
        assertThat(statement.isClosed()).isTrue();
    }

    @Test
    void describesAPreparedStatementWithoutRunningIt() throws SQLException {
        assertThat(connection.prepareStatement(ENDLESS).getMetaData().getColumnTypeName(1))
                .isEqualTo("HUGEINT");
        assertThat(connection.prepareStatement("CREATE TABLE t(a INT)").getMetaData())
                .isNull();
        assertThat(read(statement.executeQuery("SHOW TABLES"), "name")).isEmpty();
    }

    @Test
    void bindsAPreparedStatementAnewAtEachRun() throws SQLException {
        PreparedStatement prepared = connection.prepareStatement("FROM t");
        statement.execute("CREATE TABLE t AS SELECT 1 AS a");
        assertThat(read(prepared.executeQuery(), "a")).containsExactly("1");
        statement.execute("CREATE OR REPLACE TABLE t AS SELECT 'x' AS b");
        assertThat(read(prepared.executeQuery(), "b")).containsExactly("x");
    }

    @Test
    void heedsACancelThatComesWhileItParses() throws SQLException {
        Statement cancelled = cancelledAsItParses();
        assertState("57014", () -> cancelled.execute("CREATE TABLE t(n INTEGER)"));
        assertThat(read(statement.executeQuery("SHOW TABLES"), "name")).isEmpty();
    }

    @Test
    void stopsParsingOnceCancelled() throws SQLException {
        Statement cancelled = cancelledAsItParses();
        assertState("57014", () -> cancelled.execute("SELECT 1; the parser would refuse this"));
    }

    @Test
    void reportsAWriteThatWasCompleteWhenTheStatementWasClosed() throws Exception {
        statement.execute("CREATE TABLE t(n INTEGER)");
        long reported = 0;
        for (int round = 0; round < 500; round++) {
            Statement racing = connection.createStatement();
            long delay = round * 2000L;
            CompletableFuture<Void> closing = CompletableFuture.runAsync(() -> {
                LockSupport.parkNanos(delay);
                ((GlueStatement) racing).close();
            });
            try {
                reported += racing.executeUpdate("INSERT INTO t VALUES (1)");
            } catch (SQLException stopped) {
                assertThat(stopped.getSQLState()).isIn("57014", "55000");
            }
            closing.get();
        }
        assertThat(row("SELECT count(*) FROM t").getLong(1)).isEqualTo(reported);
    }

    @Test
    void runsNoPreparedWriteAsAQuery() throws SQLException {
        statement.execute("CREATE TABLE kept(id INT); PREPARE keep AS INSERT INTO kept VALUES (?)");

        assertState("55000", () -> statement.executeQuery("EXECUTE keep(1)"));
        assertThat(statement.executeUpdate("EXECUTE keep(2)")).isOne();
        assertThat(read(statement.executeQuery("FROM kept"), "id")).containsExactly("2");
    }

    @Test
    void quotesANameWhereItMust() throws SQLException {
        assertThat(statement.enquoteIdentifier("plain", false)).isEqualTo("plain");
        assertThat(statement.enquoteIdentifier("select", false)).isEqualTo("\"select\"");
        assertThat(statement.enquoteIdentifier("a\"b", true)).isEqualTo("\"a\"\"b\"");
        assertThat(statement.enquoteIdentifier("\"a b\"", true)).isEqualTo("\"a b\"");
    }

    @Test
    void quotesNoSecretInASyntaxError() {
        assertState("42601", () -> statement.execute("SET secret_access_key 'hush'"))
                .hasMessageNotContaining("hush");
    }

    private Statement cancelledAsItParses() {
        return new GlueStatement((GlueConnection) connection) {
            @Override
            List<Command> parse(Run run, String sql) throws SQLException {
                cancel();
                return super.parse(run, sql);
            }
        };
    }
}
