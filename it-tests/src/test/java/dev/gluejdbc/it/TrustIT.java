package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code docs/trust.md} promises, where SQL files cannot show it. A request to {@code other} fails a test. */
class TrustIT extends OnFakeAws {
    private static final String DENIED = "42501";
    private static final String CLOSED = "enable_external_access=false";
    private static final String READ_FILES = "SELECT DISTINCT trim(content, e' \\n') FROM read_text('s3://bucket/t/*')";

    private FakeAws other;

    @BeforeEach
    void startOther() throws IOException {
        other = FakeAws.plain();
    }

    @AfterEach
    void otherWasLeftAlone() {
        other.close();
        assertThat(other.takeCalls()).isEmpty();
    }

    private static void assertDenied(Connection connection, String sql, String words) {
        assertFails(DENIED, () -> Sql.execute(connection, sql)).as(sql).hasMessageContaining(words);
    }

    private Connection embedded(String properties) throws SQLException {
        return DriverJar.connect("jdbc:glue:local:%s;%s".formatted(folder.resolve("lake"), properties));
    }

    @Test
    void byDefaultSqlReachesAnyServer() throws SQLException {
        Sql.execute(connect(""), "ATTACH ':' AS other (TYPE GLUE, ENDPOINT '%s')".formatted(other.endpoint()));
        assertThat(other.takeCalls()).map(AwsCall::operation).containsExactly("GetDatabases");
    }

    @Test
    void sqlChoosesNoOtherServerOrCredentials() throws Exception {
        write("credentials", "[admin]\n" + keysOf("admin"));
        Connection connection = connect(ADA + ";" + CLOSED);
        aws.takeCalls();
        String url = other.endpoint();

        for (String sql : List.of(
                "ATTACH ':' AS other (TYPE GLUE, ENDPOINT '%s')".formatted(url),
                "ATTACH '111122223333' AS other (TYPE GLUE)",
                "CREATE SECRET (TYPE S3, KEY_ID 'bob', SECRET 'hush-bob', ENDPOINT '%s')".formatted(url),
                "CREATE SECRET (TYPE S3, PROVIDER credential_chain, PROFILE 'admin')",
                "SET s3_endpoint = '%s'".formatted(url),
                "SET sts_endpoint = '%s'".formatted(url),
                "SET proxy_host = '%s'".formatted(url),
                "SET role_arn = '%sadmin'".formatted(ROLE),
                "SET ProfileName = 'admin'",
                "SET secret = 'hush-bob'",
                "RESET access_key_id",
                "PRAGMA chain = 'env'",
                "SET ca_cert_file = '%s'".formatted(folder.resolve("credentials")),
                "SET region = 'us-east-1'",
                "SET s3_requester_pays = true",
                READ_FILES,
                "COPY (SELECT 1) TO 's3://bucket/t/new.csv'")) {
            assertDenied(connection, sql, "enable_external_access is false");
        }

        assertThat(aws.takeCalls()).isEmpty();
        assertThat(reader(connection)).isEqualTo("ada");
    }

    /** It catches a new setting whose author has not thought of this. */
    @Test
    void everySettingThatSoundsExternalIsFixed() throws SQLException {
        Connection connection = connect(CLOSED);
        List<String> names = Sql.rows(connection, """
                SELECT name FROM duckdb_settings() WHERE name <> 'search_path' AND regexp_matches(name,
                    'endpoint|proxy|url|profile|credential|key|token|role|(file|director(y|ies)|paths?)$')""");

        assertThat(names).contains("temp_directory", "http_proxy", "session_token");
        names.forEach(name -> assertDenied(connection, "RESET " + name, "Cannot change " + name));
    }

    @Test
    void aSecretFromBeforeKeepsSigning() throws SQLException {
        Connection connection = connect("");
        Sql.execute(
                connection,
                "CREATE SECRET ours (TYPE S3, KEY_ID 'bob', SECRET 'hush-bob')",
                "ATTACH ':' AS second (TYPE GLUE, SECRET ours)",
                "USE second.default",
                "SET allowed_directories = ['s3://']",
                "SET enable_external_access = false");

        assertDenied(connection, "DROP SECRET ours", "Cannot drop secret ours");
        assertDenied(connection, "CREATE OR REPLACE SECRET ours (TYPE S3)", "Cannot create a secret");
        assertDenied(connection, "FROM glob('%s/*')".formatted(folder), "allowed_directories");
        assertThat(reader(connection)).isEqualTo("bob");
        assertThat(Sql.rows(connection, READ_FILES)).containsExactly("bob");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lock_configuration=true;enable_external_access=false;allowed_directories=s3://bucket/t;threads=1;"
                        + ADA,
                ADA + ";threads=1;allowed_directories=[s3://bucket/t/];EnableExternalAccess=false;LockConfiguration=on"
            })
    void theOrderOfPropertiesDoesNotMatter(String properties) throws SQLException {
        Connection connection = connect(properties);

        assertThat(Sql.rows(connection, READ_FILES)).containsExactly("ada");
        assertThat(Sql.rows(connection, "SELECT current_setting('threads')")).containsExactly("1");
        assertDenied(connection, "FROM 's3://bucket/u/a.csv'", "enable_external_access is false");
        assertDenied(connection, "SET threads = 2", "lock_configuration is true");
    }

    @Test
    void aFencedConnectionStillSpills() throws SQLException {
        Connection connection = connect(CLOSED + ";operator_memory_limit=100KB;temp_directory=" + folder);

        assertThat(Sql.rows(connection, "SELECT count(DISTINCT range) FROM range(100000)"))
                .containsExactly("100000");
        assertThat(Sql.rows(connection, "SELECT spilled_bytes > 0 FROM glue_query_history()"))
                .containsExactly("true");
    }

    @Test
    void anUnlockedSettingStillLoosensNoAccess() throws SQLException {
        Connection connection =
                connect(CLOSED + ";lock_configuration=true;allowed_configs=[enable_external_access, s3_endpoint]");

        assertDenied(connection, "SET enable_external_access = true", "Cannot turn external access on again");
        assertDenied(connection, "SET s3_endpoint = '%s'".formatted(other.endpoint()), "Cannot change s3_endpoint");
    }

    @Test
    void aConnectionThatWasLockedReadOnlyStaysSo() throws SQLException {
        Connection pinned = connect("");
        pinned.setReadOnly(true);
        Sql.execute(pinned, "SET lock_configuration = true");
        assertFails(DENIED, () -> pinned.setReadOnly(false)).hasMessageContaining("lock_configuration is true");
        assertThat(pinned.isReadOnly()).isTrue();

        // Pools and frameworks switch it back and forth.
        for (boolean readOnly : List.of(false, true)) {
            Connection pooled = connect("lock_configuration=true;read_only=" + readOnly);
            pooled.setReadOnly(true);
            pooled.setReadOnly(false);
            assertThat(pooled.isReadOnly()).isEqualTo(readOnly);
        }
    }

    @Test
    void whatWasPreparedBeforeIsJudgedWhenItRuns() throws Exception {
        Path file = write("private.csv", "id\n1\n");
        Connection connection = connect("");
        try (PreparedStatement read = connection.prepareStatement("FROM '%s'".formatted(file));
                PreparedStatement copy = connection.prepareStatement("COPY (SELECT 2) TO '%s'".formatted(file));
                PreparedStatement attach = connection.prepareStatement(
                        "ATTACH ':' AS other (TYPE GLUE, ENDPOINT '%s')".formatted(other.endpoint()))) {
            assertThat(Sql.rows(read.executeQuery())).containsExactly("1");
            copy.addBatch();

            assertDenied(connection, "SET enable_external_access = false; FROM '%s'".formatted(file), "Cannot use");
            assertFails(DENIED, read::executeQuery);
            assertFails(DENIED, copy::executeBatch);
            assertFails(DENIED, attach::execute);
            assertFails(
                    DENIED,
                    () -> connection
                            .prepareStatement("FROM '%s'".formatted(file))
                            .getMetaData());
        }
        assertThat(file).hasContent("id\n1\n");
    }

    @Test
    void metadataDoesNotOpenTheFileOfAView() throws Exception {
        Path file = write("private.csv", "old\n1\n");
        try (Connection connection = embedded("")) {
            Sql.execute(connection, "CREATE VIEW v AS FROM '%s'".formatted(file));
            write("private.csv", "old,fresh\n1,2\n");
            assertThat(Sql.columns(connection.getMetaData().getColumns(null, null, "v", null), "COLUMN_NAME"))
                    .containsExactly("old", "fresh");

            Sql.execute(connection, "SET enable_external_access = false");
            assertThat(Sql.columns(connection.getMetaData().getColumns(null, null, "v", null), "COLUMN_NAME"))
                    .containsExactly("old");
        }
    }

    @Test
    void aRemoteViewReachesNoOtherHost() throws SQLException {
        Connection connection = connect("");
        for (String path : List.of(other.endpoint() + "/a.csv", "hdfs://127.0.0.1:" + other.port() + "/a.csv")) {
            assertFails("0A000", () -> Sql.execute(connection, "CREATE VIEW v AS FROM read_csv('%s')".formatted(path)));
        }
        for (String bucket : List.of("127.0.0.1:%d", "ada:hush@127.0.0.1:%d", "127.0.0.1:%d#")) {
            String path = "s3://" + bucket.formatted(other.port()) + "/a.csv";
            assertFails("22023", () -> Sql.execute(connection, "CREATE VIEW v AS FROM read_csv('%s')".formatted(path)));
        }
    }

    @Test
    void aPasswordWithoutItsQuotesIsNotRepeated() throws SQLException {
        Connection connection = connect("");
        assertFails("22023", () -> Sql.execute(connection, "SET secret_access_key = hush/hush+1"))
                .hasMessageContaining("single quotes");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege")
    void noLinkLeadsOutOfAnAllowedDirectory() throws Exception {
        Path hidden = write("private/hush.csv", "id\n1\n");
        Path inside = write("real/inner/a.csv", "id\n2\n");
        Path open = Files.createSymbolicLink(folder.resolve("open"), folder.resolve("real"));
        Files.createSymbolicLink(open.resolve("inner/near.csv"), inside);
        Files.createSymbolicLink(open.resolve("file.csv"), hidden);
        Files.createSymbolicLink(Files.createDirectory(open.resolve("t")).resolve("k=1"), hidden.getParent());

        try (Connection free = embedded("metadata_cache_seconds=60");
                Connection fenced = embedded(CLOSED + ";metadata_cache_seconds=60;allowed_directories=" + open)) {
            Sql.execute(
                    fenced,
                    "CREATE TABLE t (id INT, k INT) PARTITIONED BY (k) WITH (format = 'csv', location = '%s/t')"
                            .formatted(open),
                    "CALL glue_add_partition('t', {k: 1})");
            assertThat(Sql.rows(free, "FROM '%s/t/*/*.csv'".formatted(open))).containsExactly("1|1");

            assertThat(Sql.rows(fenced, "FROM '%s/inner/*.csv'".formatted(open)))
                    .containsExactly("2", "2");
            assertDenied(fenced, "FROM '%s/file.csv'".formatted(open), "link " + open.resolve("file.csv"));
            for (String sql : List.of(
                    "FROM '%s/t/*/*.csv'".formatted(open),
                    "FROM '%s/t/k=1/hush.csv'".formatted(open),
                    "FROM '%s/t/k=1/absent.csv'".formatted(open),
                    "COPY (SELECT 3) TO '%s/t/k=1/new/a.csv'".formatted(open),
                    "INSERT INTO t VALUES (3, 1)")) {
                assertDenied(fenced, sql, "link " + open.resolve("t/k=1") + " out of allowed_directories");
            }
            assertFails(DENIED, () -> Sql.rows(fenced, "FROM t"));
        }
        try (Stream<Path> files = Files.list(hidden.getParent())) {
            assertThat(files).containsExactly(hidden);
        }
    }

    @Test
    void noEntryOfAnEmbeddedCatalogCanBeForged() throws SQLException {
        Path entry = folder.resolve("lake/catalog/default/forged/table.json");
        try (Connection connection = embedded(CLOSED + ";allowed_directories=" + folder)) {
            assertDenied(connection, "COPY (SELECT 'forged' AS Name) TO '%s'".formatted(entry), "embedded catalog");
            Sql.execute(connection, "COPY (SELECT 1) TO '%s/catalog/a.csv'".formatted(folder));
        }
        assertThat(entry.getParent()).doesNotExist();
    }
}
