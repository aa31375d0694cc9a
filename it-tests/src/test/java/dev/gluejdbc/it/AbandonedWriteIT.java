package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.compose.Interceptor;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.glue.model.Table;

/** An INSERT or CREATE TABLE AS that fails or is cancelled, at any of its stages, leaves no file, upload or table. */
class AbandonedWriteIT extends OnStrictGlue {
    private static final String ROWS = "SELECT i AS id, i % 3 AS day FROM range(30) numbers(i)";

    /** An INSERT into the table {@code old}, which this creates, and a CREATE TABLE AS. */
    private List<String> writes(String format, String query) throws SQLException {
        String layout = "PARTITIONED BY (day) WITH (format = '" + format + "')";
        execute("CREATE TABLE IF NOT EXISTS old (id BIGINT, day BIGINT) " + layout);
        return List.of("INSERT INTO old " + query, "CREATE TABLE fresh " + layout + " AS " + query);
    }

    /** Cancels the statement while the request is on its way, and then lets the request take effect. */
    private static Interceptor cancelling(Statement statement, Interceptor next) {
        return (request, upstream) -> {
            try {
                statement.cancel();
            } catch (SQLException failure) {
                throw new IOException(failure);
            }
            return next.answer(request, upstream);
        };
    }

    private void assertLeavesNothing(Statement statement, String sql, String state) {
        assertThatThrownBy(() -> statement.execute(sql), sql)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState())
                                .as(failure.getMessage())
                                .isEqualTo(state));
        assertThat(files()).as(sql).isEmpty();
        assertThat(unfinishedUploads()).as(sql).isEmpty();
        assertThat(sdk().getTables(list -> list.databaseName(lake.database())).tableList())
                .as(sql)
                .map(Table::name)
                .doesNotContain("fresh");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv", "json", "avro"})
    void inEachFormat(String format) throws SQLException {
        try (Statement statement = connection().createStatement()) {
            for (String sql : writes(
                    format,
                    "SELECT CASE WHEN i < 4999 THEN i ELSE error('bad') END AS id, i % 3 AS day FROM range(5000)"
                            + " numbers(i)")) {
                assertLeavesNothing(statement, sql, "22023");
            }
            glue.intercept((request, upstream) -> request.operation().equals("BatchCreatePartition")
                    ? glueError("AccessDeniedException")
                    : strict.answer(request, upstream));
            for (String sql : writes(format, ROWS)) {
                assertLeavesNothing(statement, sql, "42501");
            }
            glue.intercept(strict);
            s3.intercept((request, upstream) -> (request.operation().equals("PUT")
                            ? cancelling(statement, Interceptor.PASS)
                            : Interceptor.PASS)
                    .answer(request, upstream));
            for (String sql : writes(format, ROWS)) {
                assertLeavesNothing(statement, sql, "57014");
            }
        }
        assertThat(partitions("old")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"CreateTable", "BatchCreatePartition"})
    void whenCancelledAsGlueIsCalled(String operation) throws SQLException {
        String create = writes("parquet", ROWS).get(1);
        try (Statement statement = connection().createStatement()) {
            onFirst(operation, cancelling(statement, strict));
            assertLeavesNothing(statement, create, "57014");
        }
    }

    @Test
    void whenCancelledInTheMiddleOfAMultipartUpload() throws SQLException {
        try (Statement statement = connection().createStatement()) {
            s3.intercept((request, upstream) -> (request.parameter("partNumber").isPresent()
                            ? cancelling(statement, Interceptor.PASS)
                            : Interceptor.PASS)
                    .answer(request, upstream));
            assertLeavesNothing(
                    statement,
                    "CREATE TABLE fresh WITH (format = 'csv') AS SELECT repeat('x', 1000) AS text FROM range(10000000)",
                    "57014");
        }
    }

    @Test
    void aChangeThatWasAlreadySentIsReportedAsItEnded() throws SQLException {
        execute("CREATE TABLE t (id INTEGER)");
        try (Statement statement = connection().createStatement()) {
            onFirst("UpdateTable", cancelling(statement, strict));
            statement.execute("ALTER TABLE t ADD COLUMN more INTEGER");
            assertThat(table("t").storageDescriptor().columns()).hasSize(2);

            onFirst("DeleteTable", cancelling(statement, strict));
            statement.execute("DROP TABLE t");

            s3.intercept(cancelling(statement, Interceptor.PASS));
            statement.execute("COPY (SELECT 5 AS id) TO '%s'".formatted(lake.location("copy.csv")));
            s3.intercept(Interceptor.PASS);
        }
        assertThat(rows("FROM '%s'".formatted(lake.location("copy.csv")))).containsExactly("5");
    }
}
