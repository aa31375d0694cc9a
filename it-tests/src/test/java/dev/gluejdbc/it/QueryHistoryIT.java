package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code glue_query_history()} lists. Its figures for S3 are in {@link CostIT}. */
class QueryHistoryIT {
    private static final String ENDLESS = "SELECT * FROM range(1000000000000)";

    private Connection connection;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverJar.connect("jdbc:glue:memory");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    private List<String> history(String columns) throws SQLException {
        return Sql.rows(connection, "SELECT " + columns + " FROM glue_query_history()");
    }

    @Test
    void eachStatementOfAScriptIsListedWithItsRowsAndHowItEnded() throws SQLException {
        Sql.execute(connection, "CREATE TABLE t AS FROM range(3); SELECT * FROM t; SELECT 1");
        assertThatThrownBy(() -> Sql.rows(connection, "SELECT nothing FROM t")).isInstanceOf(SQLException.class);
        assertThatThrownBy(() -> Sql.rows(connection, "SELECT error('no ' || range) FROM t"))
                .isInstanceOf(SQLException.class);

        assertThat(history("id, statement, state, rows, requests, bytes").subList(0, 2))
                .containsExactly(
                        "1|CREATE TABLE t AS FROM range(3)|finished|3|0|0", "2|SELECT * FROM t|finished|3|0|0");
        assertThat(history("state, sql_state, error LIKE '%nothing%'").get(3)).isEqualTo("failed|42703|true");
        assertThat(history("state, error LIKE '%no 0%'").get(4)).isEqualTo("failed|true");
        assertThat(history("bool_and(seconds > 0 AND started <= now())")).containsExactly("true");
    }

    @Test
    void readingOnlyTheHistoryLeavesNoTrace() throws SQLException {
        Sql.execute(connection, "CREATE VIEW recent AS FROM glue_query_history()");
        Sql.rows(connection, "FROM recent WHERE id = (SELECT max(id) FROM glue_query_history())");
        Sql.rows(connection, "FROM recent, range(2)");
        assertThat(history("id, statement"))
                .containsExactly("1|CREATE VIEW recent AS FROM glue_query_history()", "2|FROM recent, range(2)");
    }

    @Test
    void anotherConnectionHasItsOwn() throws SQLException {
        try (Connection other = DriverJar.connect("jdbc:glue:memory")) {
            Sql.rows(other, "SELECT 1");
        }
        assertThat(history("id")).isEmpty();
    }

    @Test
    void anOpenResultIsRunningUntilItIsClosed() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            ResultSet rows = statement.executeQuery(ENDLESS);
            assertThat(rows.next()).isTrue();
            assertThat(history("state, rows > 0")).containsExactly("running|true");
        }
        assertThat(history("state, error")).containsExactly("finished|NULL");
    }

    @Test
    void aStatementThatTimesOutIsCancelled() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.executeQuery("SELECT sum(range % 7) FROM (" + ENDLESS + ")"))
                    .isInstanceOf(SQLException.class);
        }
        assertThat(history("state, sql_state")).containsExactly("cancelled|57014");
    }

    @Test
    void theOldestAreForgottenUnlessTheyStillRun() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.executeQuery(ENDLESS);
            Sql.execute(connection, "RESET threads;".repeat(1010));
            assertThat(history("count(*), min(id), min(id) FILTER (id > 1), max(id)"))
                    .containsExactly("1000|1|13|1011");
        }
    }

    @Test
    void aLongStatementIsCut() throws SQLException {
        Sql.rows(connection, "SELECT length('" + "x".repeat(100_000) + "')");
        assertThat(history("length(statement), right(statement, 4)")).containsExactly("4003|x...");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE SECRET s (TYPE s3, KEY_ID 'id', SECRET 'hunter2')",
                "CREATE SECRET (TYPE s3, KEY_ID 'id', SECRET hunter2)",
                "CREATE SECRET /* hunter2 */ s (TYPE s3, KEY_ID 'id', SECRET 'hun' || 'ter2', SESSION_TOKEN"
                        + " $$hunter2$$)",
                "CREATE SECRET s (TYPE s3, USE_SSL 'hunter2')",
                "EXPLAIN CREATE SECRET s (TYPE s3, KEY_ID 'id', SECRET \"hunter2\")",
                "ATTACH ':memory:' AS other (KEY 'hunter2')",
                "SET http_proxy_password = hunter2",
                "SET http_proxy = 'me:hunter2@localhost:1'",
                "SET s3_secret_acess_key = 'hunter2'",
                "SET VARIABLE k = 'hunter2'",
                "SELECT 1 FROM (SELECT 1 AS api_key) WHERE api_key = 'hunter2'",
                "SELECT 1 FROM (SELECT 'a' AS password) WHERE password = 'it''s hunter2'",
                "SELECT {'secret_access_key': E'\\'hunter2'}",
                "FROM read_csv('https://me:hunter2@localhost/a.csv')",
                "FROM read_csv('https://localhost/a.csv?X-Amz-Signature=hunter2')"
            })
    void aSecretIsNeverShownWhetherOrNotItsStatementSucceeds(String sql) throws SQLException {
        Throwable failure = catchThrowable(() -> Sql.execute(connection, sql));
        assertThat(history("state, statement, error"))
                .singleElement()
                .asString()
                .startsWith(failure == null ? "finished" : "failed")
                .contains("***")
                .doesNotContain("ter2");
    }

    @Test
    void whatIsNoSecretIsShown() throws SQLException {
        List<String> statements = List.of(
                "SET threads = 1",
                "SELECT 's3://bucket/day=?/a?.csv', 'me@example.com'",
                "SELECT 'a' = 'token' AND 'b' IN ('password', 'login')");
        Sql.execute(connection, statements.toArray(String[]::new));
        assertThat(history("statement")).isEqualTo(statements);
    }
}
