package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.compose.HttpMessage;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** The figures that the driver gives for a statement are those that the proxies have seen. */
class CostIT extends OnMeteredServers {
    private String last(String columns) throws SQLException {
        return rows("SELECT " + columns + " FROM glue_query_history() ORDER BY id DESC LIMIT 1")
                .get(0);
    }

    private void forgetRequests() throws SQLException {
        connection();
        s3.takeRequests();
        glue.takeRequests();
        takeBytes();
    }

    private void assertHistoryAgrees(String sql) throws SQLException {
        forgetRequests();
        try (Statement statement = connection().createStatement()) {
            if (statement.execute(sql)) {
                Sql.rows(statement.getResultSet());
            }
        }
        List<HttpMessage> requests = s3.takeRequests();
        long files = only("GetObject", requests).stream()
                .map(HttpMessage::key)
                .distinct()
                .count();
        assertThat(requests).isNotEmpty();
        assertThat(last("requests, bytes, files_read, files_listed, glue_calls"))
                .as(sql)
                .isEqualTo("%d|%d|%d|%d|%d"
                        .formatted(
                                requests.size(),
                                takeBytes(),
                                files,
                                files,
                                glue.takeRequests().size()));
    }

    @Test
    void theHistoryAgreesForTablesFileFunctionsAndWrites() throws Exception {
        createEvents(12);
        createWide(2);
        execute("SET enable_external_file_cache = false");
        assertHistoryAgrees("SELECT sum(id) FROM events WHERE day < 3");
        assertThat(last("partitions, rows")).isEqualTo("3|1");
        assertHistoryAgrees("SELECT count(*) FROM events JOIN wide USING (id)");
        assertHistoryAgrees("INSERT INTO events SELECT id, day + 20 FROM events");
        assertHistoryAgrees("FROM read_parquet('%s')".formatted(lake.location("events/*/*")));
        for (String format : List.of("csv", "json", "avro")) {
            assertHistoryAgrees("CREATE TABLE as_%s WITH (format = '%s') AS FROM events".formatted(format, format));
            assertHistoryAgrees("FROM as_" + format);
            assertHistoryAgrees("FROM read_%s('%s')".formatted(format, lake.location("as_" + format + "/*")));
        }
    }

    @Test
    void cachedBytesAreCountedApart() throws Exception {
        createEvents(3);
        rows("FROM events");
        long bytes = takeBytes();
        rows("FROM events");
        assertThat(last("bytes, cached_bytes, files_read")).isEqualTo("0|" + bytes + "|3");
    }

    @Test
    void aRequestThatIsRepeatedCountsTwice() throws Exception {
        createEvents(1);
        forgetRequests();
        AtomicBoolean failed = new AtomicBoolean();
        s3.intercept((request, upstream) -> failed.getAndSet(true)
                ? upstream.send(request)
                : HttpMessage.reply(500, "application/xml", "<Error><Code>InternalError</Code></Error>"));
        rows("FROM events");
        assertThat(s3.takeRequests()).hasSize(3);
        assertThat(last("requests")).isEqualTo("3");
    }

    @Test
    void countingParquetRowsReadsOnlyFooters() throws Exception {
        createWide(3);
        assertThat(rows("SELECT count(*) FROM wide")).containsExactly("108000");
        assertThat(takeBytes()).isEqualTo(3 * (128 << 10));
    }

    @Test
    void aStatementThatWaitsForS3CanBeWatchedAndCancelled() throws Exception {
        createEvents(12);
        CountDownLatch asked = new CountDownLatch(12);
        CountDownLatch released = new CountDownLatch(1);
        s3.intercept((request, upstream) -> {
            if (request.operation().equals("GetObject")) {
                asked.countDown();
                released.await();
            }
            return upstream.send(request);
        });
        try (Statement statement = connection().createStatement()) {
            FutureTask<Boolean> query = new FutureTask<>(() -> statement.execute("SELECT sum(id) FROM events"));
            new Thread(query).start();
            asked.await();
            assertThat(last("state, files_read, files_listed")).isEqualTo("running|0|12");
            statement.cancel();
            assertThatThrownBy(query::get).hasCauseInstanceOf(SQLException.class);
            assertThat(last("state, sql_state")).isEqualTo("cancelled|57014");
        } finally {
            released.countDown();
        }
    }

    @Test
    void explainAnalyzeGivesEachScanItsOwnCost() throws Exception {
        createEvents(12);
        execute("SET enable_external_file_cache = false");
        forgetRequests();

        String tree = rows("EXPLAIN ANALYZE FROM events WHERE day < 3 UNION ALL FROM events WHERE day = 7")
                .get(0);

        long file = takeBytes() / 4;
        assertThat(s3.takeRequests()).hasSize(8);
        assertThat(tree)
                .containsSubsequence(
                        "8 rows in",
                        ": 8 requests",
                        "Partitions: 3 of 12",
                        "Files: 3 read of 3 listed",
                        "Requests: 6",
                        "Bytes: " + 3 * file + " B fetched",
                        "Partitions: 1 of 12",
                        "Files: 1 read of 1 listed",
                        "Requests: 2",
                        "Bytes: " + file + " B fetched");
    }

    @Test
    void parametersPrunePartitionsAsLiteralsDo() throws Exception {
        createEvents(12);
        try (PreparedStatement query = connection().prepareStatement("FROM events WHERE day IN (?, ?) OR day > ?")) {
            query.setInt(1, 2);
            query.setString(2, "5");
            query.setLong(3, 10);
            assertThat(Sql.rows(query.executeQuery())).hasSize(6);
        }

        assertThat(last("partitions, files_read")).isEqualTo("3|3");
    }
}
