package dev.gluejdbc.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.compose.HttpMessage;
import dev.gluejdbc.compose.Interceptor;
import dev.gluejdbc.compose.Lake;
import dev.gluejdbc.compose.LocalAws;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way that a lake can fail gives an SQLException that names the cause, and never an empty table. */
class FailureIT extends OnServers {
    private static final String QUERY = "SELECT sum(id) FROM events";

    /** Prints what a query gives in a JVM whose environment the test controls. */
    static final class Client {
        private Client() {}

        public static void main(String[] arguments) {
            try (Connection connection = DriverManager.getConnection(arguments[0])) {
                System.out.println(Sql.rows(connection, arguments[1]));
            } catch (SQLException failure) {
                System.out.println(failure.getSQLState() + " " + failure.getMessage());
            }
        }
    }

    @BeforeEach
    void createTable() throws Exception {
        createEvents(2);
    }

    private static void assertFails(ThrowingCallable action, String sqlState, String... words) {
        assertThatThrownBy(action)
                .hasMessageContainingAll(words)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState()).isEqualTo(sqlState));
    }

    @Test
    void aForbiddenDatabaseIsLeftOutOfListingsUnlessItIsNamed() throws Exception {
        Lake forbidden = new Lake(lake.aws(), lake.database() + "x");
        forbidden.createDatabase();
        forbidden.createTable("events", ID, List.of());
        // Other tests' databases are forbidden too, so that they cost nothing.
        glue.intercept((request, upstream) -> request.operation().startsWith("GetTable")
                        && !PagedGlue.json(request)
                                .path("DatabaseName")
                                .asText()
                                .equals(lake.database())
                ? glueError("AccessDeniedException", "Not authorized")
                : upstream.send(request));
        String both = lake.database() + "%";

        assertThat(rows("SELECT table_schema FROM information_schema.tables WHERE table_schema LIKE '" + both + "'"))
                .containsExactly(lake.database());
        assertThat(Sql.rows(connection().getMetaData().getColumns(null, both, "events", "id")))
                .hasSize(1);
        assertFails(() -> rows("SHOW TABLES FROM " + forbidden.database()), "42501", forbidden.database());
    }

    private static HttpMessage glueError(String code, String message) {
        return HttpMessage.reply(
                400, PagedGlue.CONTENT_TYPE, "{\"__type\": \"%s\", \"message\": \"%s\"}".formatted(code, message));
    }

    private static HttpMessage s3Error(int status, String code) {
        return HttpMessage.reply(
                status, "application/xml", "<Error><Code>" + code + "</Code><Message>Refused</Message></Error>");
    }

    private static Interceptor refuse(String operation, HttpMessage reply) {
        return (request, upstream) -> request.operation().equals(operation) ? reply : upstream.send(request);
    }

    @Test
    void aMissingRegionIsNamedAndTheEnvironmentCanSupplyIt() throws Exception {
        String url = url().replace("region=" + LocalAws.REGION + "&", "");
        assertThat(Program.besideDriver(Client.class).run(folder, url, QUERY).out())
                .startsWith("08001 ")
                .contains("region");
        assertThat(Program.besideDriver(Client.class)
                        .withVariable("AWS_REGION", LocalAws.REGION)
                        .run(folder, url, QUERY)
                        .out())
                .isEqualToIgnoringNewLines("[6]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"})
    void aKeyThatS3RejectsIsNamedButNotShown(String variable) throws Exception {
        Program.Exit exit = Program.besideDriver(Client.class)
                .withVariable(variable, "mistyped")
                .run(folder, url(), QUERY);
        assertThat(exit.out())
                .startsWith("28000 ")
                .contains("credentials")
                .doesNotContain("mistyped", LocalAws.SECRET_KEY);
        assertThat(exit.err()).isEmpty();
    }

    @Test
    void aKeyThatGlueRejectsFailsTheConnect() {
        glue.intercept(
                (request, upstream) -> glueError("UnrecognizedClientException", "The security token is invalid."));
        assertFails(this::connection, "28000", "credentials");
    }

    @Test
    void aDeadGlueEndpointFailsTheConnect() throws Exception {
        glue.close();
        assertFails(this::connection, "08001", glue.endpoint().getAuthority());
    }

    /** Not class 08, which would make a pool discard a connection that is still good. */
    @Test
    void aDeadS3EndpointFailsOnlyTheQuery() throws Exception {
        s3.close();
        assertFails(() -> rows(QUERY), "58030", s3.endpoint().getAuthority());
        assertThat(rows("SHOW TABLES")).containsExactly("events");
    }

    @ParameterizedTest
    @ValueSource(strings = {"GetTable", "GetPartitions"})
    void accessDeniedByGlueIsReported(String operation) {
        glue.intercept(
                refuse(operation, glueError("AccessDeniedException", "Not authorized to perform glue:" + operation)));
        assertFails(() -> rows(QUERY), "42501", "denied", "events", "glue:" + operation);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ListObjectsV2", "GetObject"})
    void accessDeniedByS3IsReportedAndTheConnectionSurvives(String operation) throws Exception {
        s3.intercept(refuse(operation, s3Error(403, "AccessDenied")));
        assertFails(() -> rows(QUERY), "42501", "denied", lake.location("events"));

        s3.intercept(Interceptor.PASS);
        assertThat(rows(QUERY)).containsExactly("6");
    }

    @Test
    void aMissingBucketIsNamed() {
        lake.createTable("lost", ID, List.of(), "s3://no-such-bucket/lost");
        assertFails(() -> rows("SELECT * FROM lost"), "58P01", "bucket", "s3://no-such-bucket");
        assertFails(
                () -> rows("FROM read_parquet('s3://no-such-bucket/*.parquet')"),
                "58P01",
                "bucket",
                "s3://no-such-bucket");
    }

    @Test
    void aCorruptFileIsNamed() throws Exception {
        byte[] file = parquet("SELECT * FROM range(10000) ids(id)");
        byte[] brokenPage = file.clone();
        Arrays.fill(brokenPage, 4, 64, (byte) 0xFF);
        byte[] brokenFooter = file.clone();
        Arrays.fill(brokenFooter, file.length - 8, file.length - 4, (byte) 0x7F);
        List<byte[]> corruptions = List.of(
                "id\n1\n".getBytes(UTF_8),
                Arrays.copyOf(file, file.length / 2),
                Arrays.copyOfRange(file, file.length / 2, file.length),
                brokenPage,
                brokenFooter);
        for (byte[] corrupt : corruptions) {
            put("events/day=1/bad.parquet", corrupt);
            assertFails(() -> rows(QUERY), "XX001", lake.location("events/day=1/bad.parquet"));
        }
    }
}
