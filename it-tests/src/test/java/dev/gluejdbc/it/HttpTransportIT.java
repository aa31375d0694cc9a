package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.gluejdbc.compose.HttpMessage;
import dev.gluejdbc.compose.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The way that requests take, and what the log shows of them. */
class HttpTransportIT extends OnStrictGlue {
    @Test
    void gluesCallsGoThroughHttpProxyUntilItIsReset() throws Exception {
        lake.createTable("t", ID, List.of());
        String query = "SELECT table_name FROM glue_get_table_response('t')";
        try (Proxy beyond = new Proxy(lake.aws().glueEndpoint());
                Tunnel tunnel = new Tunnel(beyond.endpoint().getPort(), "ada:hush")) {
            execute(
                    "SET http_proxy = '127.0.0.1:" + tunnel.port() + "'",
                    "SET http_proxy_username = 'ada'",
                    "SET http_proxy_password = 'hush'");
            glue.takeRequests();

            assertThat(rows(query)).containsExactly("t");
            assertThat(glue.takeRequests()).isEmpty();
            assertThat(beyond.takeRequests()).map(HttpMessage::operation).contains("GetTable");
            assertThat(tunnel.targets).contains(glue.endpoint().getAuthority());

            execute("RESET http_proxy");
            assertThat(rows(query)).containsExactly("t");
            assertThat(beyond.takeRequests()).isEmpty();
        }
    }

    @Test
    void aCatalogsSecretSignsItsCallsAndTheLogShowsNothingOfIt() throws SQLException {
        execute(
                "CALL enable_logging('HTTP')",
                "CREATE SECRET keys (TYPE S3, KEY_ID 'AKIAOWNKEY', SECRET 'hush-key', SESSION_TOKEN 'hush-token',"
                        + " REGION 'us-east-1')",
                "ATTACH ':' AS signed (TYPE GLUE, SECRET keys, ENDPOINT '%s')".formatted(glue.endpoint()));

        List<HttpMessage> requests = glue.takeRequests();
        HttpMessage signed = requests.get(requests.size() - 1);
        assertThat(signed.header("Authorization")).contains("AKIAOWNKEY");
        assertThat(signed.header("X-Amz-Security-Token")).isEqualTo("hush-token");
        assertThat(signed.text()).doesNotContain("CatalogId");
        assertThat(rows("SELECT request::VARCHAR, response::VARCHAR FROM duckdb_logs_parsed('HTTP')"))
                .singleElement()
                .asString()
                .contains("AWSGlue.GetDatabases")
                .doesNotContain("AKIAOWNKEY", "hush", "Signature=");
    }

    /** moto serves STS too. The SDK finds profiles and STS through the environment, so this needs a process. */
    @Test
    void aSecretTakesItsKeysFromAProfileOrFromARoleThatTheProfileAssumes() throws Exception {
        Path profiles = Files.writeString(
                folder.resolve("profiles"), "[work]\naws_access_key_id = AKIAWORK\naws_secret_access_key = hush\n");
        try (Proxy sts = new Proxy(lake.aws().glueEndpoint())) {
            Program.Exit exit = Program.console()
                    .withVariable("AWS_SHARED_CREDENTIALS_FILE", profiles.toString())
                    .withVariable("AWS_ENDPOINT_URL", sts.endpoint().toString())
                    .withInput("""
                        CREATE SECRET work (TYPE S3, PROVIDER credential_chain, PROFILE 'work', REGION 'us-east-1');
                        ATTACH ':' AS first (TYPE GLUE, SECRET work, ENDPOINT '%1$s');
                        CREATE SECRET assumed (TYPE S3, PROVIDER credential_chain, CHAIN 'sts;config', PROFILE 'work',
                            REGION 'us-east-1', ASSUME_ROLE_ARN 'arn:aws:iam::123456789012:role/reader', EXTERNAL_ID 'guest');
                        ATTACH ':' AS second (TYPE GLUE, SECRET assumed, ENDPOINT '%1$s');
                        """.formatted(glue.endpoint()))
                    .run(folder, "jdbc:glue:memory");

            assertThat(exit.status()).as(exit.err()).isZero();
            assertThat(sts.takeRequests()).singleElement().satisfies(request -> {
                assertThat(request.header("Authorization")).contains("AKIAWORK");
                assertThat(request.text()).contains("Action=AssumeRole", "role%2Freader", "ExternalId=guest");
            });
        }
        assertThat(glue.takeRequests())
                .map(
                        request -> request.header("Authorization").contains("AKIAWORK"),
                        request -> request.header("X-Amz-Security-Token").isEmpty())
                .containsExactly(tuple(true, true), tuple(false, false));
    }

    @Test
    void aDebugDelayHoldsUpReadsAndNothingElse() throws SQLException {
        execute("SET debug_fs_delay_mean_ms = 60000", "CREATE TABLE t AS SELECT 1 AS id");
        try (Statement statement = connection().createStatement()) {
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> Sql.rows(statement.executeQuery("FROM t")))
                    .isInstanceOf(SQLTimeoutException.class);
        }
        execute("RESET debug_fs_delay_mean_ms");
        assertThat(rows("FROM t")).containsExactly("1");
    }

    @Test
    void theLogHasEachAttemptOfItsOwnConnection() throws SQLException {
        lake.createTable("t", ID, List.of());
        execute("CALL enable_logging('HTTP')");
        onFirst("GetTable", (request, upstream) -> glueError("ThrottlingException"));

        execute("DESCRIBE t");
        try (Connection other = DriverJar.connect(url())) {
            Sql.execute(other, "DESCRIBE t");
        }

        assertThat(rows("SELECT response.status FROM duckdb_logs_parsed('HTTP')"))
                .containsExactly("BadRequest_400", "OK_200");
    }
}
