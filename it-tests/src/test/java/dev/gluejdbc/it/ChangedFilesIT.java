package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.compose.HttpMessage;
import dev.gluejdbc.compose.Interceptor;
import dev.gluejdbc.compose.Lake;
import dev.gluejdbc.compose.LocalAws;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Another engine changes files while a query reads them. The query sees one version of each, or fails. */
class ChangedFilesIT extends OnServers {
    private static final String FILE = "events/day=1/data.parquet";
    private static final String QUERY = "SELECT sum(id) FROM events";

    private byte[] replacement;

    @BeforeEach
    void createTable() throws Exception {
        createEvents(2);
        replacement = parquet("SELECT * FROM range(3, 5) ids(id)");
    }

    @Test
    void aFileReplacedAfterItWasListedIsAnErrorOnce() throws Exception {
        before(request -> request.key().endsWith(FILE), () -> put(FILE, replacement));

        assertChanged(QUERY, FILE);
        assertThat(rows(QUERY)).containsExactly("10");
    }

    @Test
    void aFileDeletedAfterItWasListedIsAnErrorOnce() throws Exception {
        before(request -> request.key().endsWith(FILE), () -> delete(FILE));

        assertChanged(QUERY, FILE);
        assertThat(rows(QUERY)).containsExactly("3");
    }

    @Test
    void aTextFileReplacedHalfwayIsAnError() {
        put("digits.csv", "1\n".repeat(1 << 20).getBytes(StandardCharsets.UTF_8));
        before(
                request -> request.header("Range").matches("bytes=[1-9].*"),
                () -> put("digits.csv", "2\n".repeat(1 << 20).getBytes(StandardCharsets.UTF_8)));

        assertChanged(
                "SELECT sum(digit) FROM read_csv('%s', columns = {digit: 'INT'}, header = false)"
                        .formatted(lake.location("digits.csv")),
                "digits.csv");
    }

    @Test
    void cachedBytesOfOneVersionAreNotJoinedWithThoseOfTheNext() throws Exception {
        String columns = "SELECT range + %d AS id, md5(range::VARCHAR) AS noise FROM range(100000)";
        put("wide/data.parquet", parquet(columns.formatted(0), "COMPRESSION uncompressed"));
        lake.createTable("wide", List.of(ID.get(0), Lake.column("noise", "string")), List.of());
        execute("SET metadata_cache_seconds = 3600");
        assertThat(rows("SELECT min(id + 0) FROM wide")).containsExactly("0");
        put("wide/data.parquet", parquet(columns.formatted(7), "COMPRESSION uncompressed"));
        String both = "SELECT min(id + 0), max(length(noise)) FROM wide";

        assertChanged(both, "wide/data.parquet");
        assertThat(rows(both)).containsExactly("7|32");
    }

    /** The table is rewritten under new names, as Spark does it, after the first scan has read all of it. */
    @Test
    void twoScansOfOneTableSeeTheSameFiles() throws Exception {
        afterReading(FILE, () -> {
            delete(FILE);
            put("events/day=1/rewritten.parquet", replacement);
        });

        assertThat(rows("SELECT id FROM events WHERE day = 1 UNION ALL SELECT id FROM events WHERE day > 0"))
                .containsExactly("1", "2", "1", "2");
    }

    @Test
    void twoCallsOfAFileFunctionSeeTheSameFiles() throws Exception {
        afterReading(FILE, () -> put(FILE, replacement));
        String call = "FROM read_parquet('%s', hive_partitioning = false)".formatted(lake.location("events/day=1/*"));

        assertThat(rows(call + " UNION ALL " + call)).containsExactly("1", "2", "1", "2");
    }

    private void assertChanged(String query, String file) {
        assertThatThrownBy(() -> rows(query))
                .hasMessageContainingAll(file, "Run the statement again")
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState()).isEqualTo("40001"));
    }

    private void delete(String path) {
        lake.aws().s3().deleteObject(delete -> delete.bucket(LocalAws.BUCKET).key(lake.key(path)));
    }

    /** Makes a change before any request of some kind reaches S3. */
    private void before(Predicate<HttpMessage> kind, Runnable change) {
        AtomicBoolean changed = new AtomicBoolean();
        s3.intercept((request, upstream) -> {
            synchronized (changed) {
                if (kind.test(request) && !changed.getAndSet(true)) {
                    change.run();
                }
            }
            return upstream.send(request);
        });
    }

    /** Makes a change when S3 has sent a file, and before the driver has it. */
    private void afterReading(String path, Runnable change) {
        s3.intercept((request, upstream) -> {
            HttpMessage reply = upstream.send(request);
            if (request.key().endsWith(path)) {
                change.run();
                s3.intercept(Interceptor.PASS);
            }
            return reply;
        });
    }
}
