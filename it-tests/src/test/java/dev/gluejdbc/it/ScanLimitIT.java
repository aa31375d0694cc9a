package dev.gluejdbc.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.compose.LocalAws;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** {@code max_scan_bytes} stops what would read too much from S3, as early as that is certain, and nothing else. */
class ScanLimitIT extends OnMeteredServers {
    private static final int FOOTER_BYTES = 128 << 10;

    private void assertStopped(String sql) {
        assertThatThrownBy(() -> {
                    try (Statement statement = connection().createStatement()) {
                        if (statement.execute(sql)) {
                            Sql.rows(statement.getResultSet());
                        }
                    }
                })
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState()).isEqualTo("54000"))
                .hasMessageContaining("max_scan_bytes");
    }

    private void limitTo(long bytes) throws SQLException {
        execute("SET enable_external_file_cache = false", "SET max_scan_bytes = " + bytes);
        takeBytes();
    }

    @Test
    void theListingStopsAScanOfWholeFilesBeforeAnyIsFetched() throws Exception {
        createEvents(12);
        limitTo(-1);
        rows("FROM events");
        long all = takeBytes();

        limitTo(all - 1);
        assertStopped("FROM events");
        assertStopped("FROM events ORDER BY id LIMIT 1");
        assertStopped("SELECT sum(id) FROM events LIMIT 1");
        assertThat(takeBytes()).isZero();
        assertThat(rows("FROM events WHERE day > 0")).hasSize(22);

        limitTo(all);
        assertThat(rows("FROM events")).hasSize(24);
        assertThat(rows("FROM events UNION ALL FROM events")).hasSize(48);
        execute("SET disabled_optimizers = 'shared_fetch'");
        assertStopped("FROM events UNION ALL FROM events");
    }

    @Test
    void parquetIsJudgedByTheColumnsAndRowGroupsThatAreRead() throws Exception {
        createWide(4);
        limitTo(5_000_000);
        assertStopped("SELECT max(noise) FROM wide");
        assertThat(takeBytes()).isLessThanOrEqualTo(4 * FOOTER_BYTES);

        limitTo(700_000);
        assertThat(rows("SELECT count(*) FROM wide")).containsExactly("144000");
        assertThat(rows("SELECT sum(id) FROM wide")).containsExactly("648000");
        assertThat(rows("SELECT max(noise) FROM wide WHERE id > 100")).containsExactly("NULL");
    }

    @Test
    void aQueryThatStopsEarlyNeedsOnlyTheFilesThatItReaches() throws Exception {
        createEvents(12);
        limitTo(-1);
        rows("FROM events WHERE day = 0");
        long oneFile = takeBytes();

        limitTo(oneFile);
        assertThat(rows("FROM events LIMIT 2")).containsExactly("1|0", "2|0");
        assertThat(rows("SELECT EXISTS (FROM events)")).containsExactly("true");
        assertThat(rows("SELECT id FROM events WHERE random() < 2 LIMIT 1")).containsExactly("1");
        try (Statement statement = connection().createStatement()) {
            statement.setMaxRows(2);
            assertThat(Sql.rows(statement.executeQuery("FROM events"))).hasSize(2);
        }

        limitTo(3 * oneFile);
        assertStopped("FROM events WHERE id * id = 3 LIMIT 1");
        assertThat(takeBytes()).isLessThanOrEqualTo(3 * oneFile);
    }

    @Test
    void aLargeCompressedFileIsStoppedEarlyOrOnItsWay() throws Exception {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream plain = new GZIPOutputStream(stored) {
            {
                def.setLevel(Deflater.NO_COMPRESSION);
            }
        }) {
            plain.write(("{\"a\": \"" + "x".repeat(1000) + "\"}\n").repeat(9000).getBytes(UTF_8));
        }
        put("logs/a.json.gz", stored.toByteArray());
        String logs = "hive_scan('%s', schema := {a: 'VARCHAR'}, format := 'json')".formatted(lake.location("logs"));

        limitTo(3_000_000);
        assertStopped("SELECT count(*) FROM " + logs);
        assertThat(takeBytes()).isZero();
        assertStopped("FROM " + logs + " WHERE length(a) = 1 LIMIT 1");
        assertThat(takeBytes()).isBetween(1L, 3_000_000L);
        assertStopped("FROM read_json('%s', ignore_errors = true)".formatted(lake.location("logs/a.json.gz")));
    }

    @Test
    void theStartOfALargeTextFileFitsASmallLimit() throws Exception {
        for (int lines : new int[] {30_000, 100_000}) {
            put(lines + "/a.csv", ("7," + "x".repeat(97) + "\n").repeat(lines).getBytes(UTF_8));
            String table = "hive_scan('%s', schema := {a: 'INT', b: 'VARCHAR'}, format := 'csv')"
                    .formatted(lake.location("" + lines));
            limitTo(1_000_000);

            assertThat(rows("SELECT a FROM " + table + " LIMIT 1")).containsExactly("7");
            assertThat(takeBytes()).isLessThanOrEqualTo(1_000_000);
            assertStopped("SELECT a FROM " + table + " WHERE a * a = 3 LIMIT 1");
        }
    }

    @Test
    void cachedBytesAndLocalFilesAreFree() throws Exception {
        createEvents(12);
        createWide(1);
        String both = "SELECT (SELECT sum(id) FROM events), (SELECT count(DISTINCT noise) FROM wide)";
        rows(both);
        execute("SET max_scan_bytes = 0");
        assertThat(rows(both)).containsExactly("36|36000");

        Files.writeString(folder.resolve("local.csv"), "a\n1\n");
        assertThat(rows("FROM '" + folder.resolve("local.csv") + "'")).containsExactly("1");
    }

    @Test
    void aStoppedWriteLeavesNothing() throws Exception {
        createEvents(12);
        limitTo(-1);
        rows("FROM events");
        limitTo(takeBytes() / 2);
        int objects = objects();

        assertStopped("CREATE TABLE copied AS FROM events");
        assertStopped("INSERT INTO events SELECT id, day + 100 FROM events LIMIT 1000");
        assertThat(rows("SHOW TABLES")).containsExactly("events");
        assertThat(rows("FROM events WHERE day >= 100")).isEmpty();
        assertThat(objects()).isEqualTo(objects);
    }

    private int objects() {
        return lake.aws()
                .s3()
                .listObjectsV2(list -> list.bucket(LocalAws.BUCKET).prefix(lake.key("")))
                .contents()
                .size();
    }

    @Test
    void itIsAConnectionPropertyAndRefusesWhatIsNoSize() throws Exception {
        assertThat(rows("SELECT current_setting('max_scan_bytes')")).containsExactly("100GB");
        assertThatThrownBy(() -> execute("SET max_scan_bytes = '10%'"))
                .hasMessageContaining("max_scan_bytes cannot be '10%'");
        createEvents(1);
        try (Connection limited = DriverJar.connect(url() + "&max_scan_bytes=0.01kB")) {
            assertThatThrownBy(() -> Sql.rows(limited, "FROM events")).hasMessageContaining("max_scan_bytes is 0.01kB");
            Sql.execute(limited, "SET max_scan_bytes = 'none'");
            assertThat(Sql.rows(limited, "FROM events")).hasSize(2);
        }
    }
}
