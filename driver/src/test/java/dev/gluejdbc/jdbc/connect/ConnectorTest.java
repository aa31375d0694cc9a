package dev.gluejdbc.jdbc.connect;

import static dev.gluejdbc.jdbc.ConnectedTest.assertState;
import static dev.gluejdbc.jdbc.ConnectedTest.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.GlueDataSource;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Level;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the properties do that need no server. */
@Timeout(120)
class ConnectorTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"read_only=true", "access_mode=READ_ONLY", "duckdb.read_only=1"})
    void readOnlyRefusesChangesAndCannotBeLifted(String property) throws SQLException {
        connect("").close();
        try (Connection connection = connect(property);
                Statement statement = connection.createStatement()) {
            connection.setReadOnly(false);
            assertThat(connection.getMetaData().isReadOnly()).isTrue();
            assertState("25006", () -> statement.execute("CREATE TABLE t (id INT)"));
            assertState("25006", () -> statement.execute("COPY (SELECT 1) TO '" + folder.resolve("x.csv") + "'"));
            statement.execute("CREATE TEMP TABLE t AS SELECT 1 AS id");
            assertThat(read(statement.executeQuery("FROM t"), "id")).containsExactly("1");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"AwsDataCatalog", "123456789012", "my \"lake\".prod"})
    void theCatalogHasItsNameEverywhere(String name) throws SQLException {
        try (Connection connection = connect("catalog_name=" + name);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t AS SELECT 1 AS id");
            String qualified = "\"" + name.replace("\"", "\"\"") + "\"";
            assertThat(read(statement.executeQuery("FROM " + qualified + ".default.t"), "id"))
                    .containsExactly("1");
            assertThat(connection.getCatalog()).isEqualTo(name);
            assertThat(read(connection.getMetaData().getCatalogs(), "TABLE_CAT"))
                    .contains(name)
                    .doesNotContain("glue");
            assertThat(read(connection.getMetaData().getTables(name, null, "t", null), "TABLE_CAT"))
                    .containsExactly(name);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "catalog_name=memory, 42710, memory",
        "read_only=perhaps, 22023, read_only",
        "log_level=loud, 22023, log_level",
        "proxy_host=a;proxy_port=x, 22023, proxy_port",
        "proxy_host=http://ada:hush@proxy, 22023, proxy_host",
        "http_proxy=socks5://proxy, 22023, http_proxy",
        "NumRetries=many, 22023, NumRetries",
        "s3_endpoint=http://ada:hush@server, 22023, s3_endpoint",
        "role_session_duration=5, 22023, role_session_duration",
        "CredentialsProvider=AzureAD, 0A000, AzureAD",
        "AwsCredentialsProviderClass=com.example.Keys, 0A000, com.example.Keys"
    })
    void aBadValueIsRefusedByName(String properties, String state, String named) {
        assertState(state, () -> connect(properties))
                .hasMessageContaining(named)
                .hasMessageNotContaining("hush");
    }

    @Test
    void noSecretShowsInTheUrlInSqlOrInTheLog() throws Exception {
        String secrets = "access_key_id=hush;secret_access_key=hush;session_token=hush;external_id=hush;mfa_code=hush"
                + ";proxy_password=hush;log_level=trace;log_path=" + folder;
        try (Connection connection = connect(secrets);
                Statement statement = connection.createStatement()) {
            assertThat(connection.getMetaData().getURL()).isEqualTo("jdbc:glue:local:" + folder.resolve("lake"));
            statement.execute("SET secret_access_key = 'hush'");
            assertThat(read(statement.executeQuery("FROM duckdb_settings()"), "name", "value"))
                    .contains("secret_access_key redacted")
                    .noneMatch(row -> row.contains("hush"));
            assertThat(read(statement.executeQuery("SELECT current_setting('session_token') AS v"), "v"))
                    .containsExactly("redacted");
            assertThat(read(statement.executeQuery("SELECT h::VARCHAR AS v FROM glue_query_history() h"), "v"))
                    .isNotEmpty()
                    .noneMatch(row -> row.contains("hush"));
        }
        assertThat(folder.resolve("glue-jdbc.log"))
                .content()
                .contains("Connected to")
                .doesNotContain("hush");
    }

    @Test
    void aLogLastsAsLongAsItsConnectionAndHasItsOwnLevel() throws Exception {
        Path chatty = folder.resolve("chatty.log");
        Path quiet = folder.resolve("quiet.log");
        Connection first = connect("log_path=" + chatty);
        Connection second = connect("LogLevel=ERROR;LogPath=" + quiet);
        first.close();
        assertState("3F000", () -> connect("default_schema=absent"));
        second.close();

        assertThat(Files.readAllLines(chatty)).hasSize(2).allMatch(line -> line.contains(" INFO Connected to "));
        assertThat(Files.readAllLines(quiet)).singleElement().asString().contains(" SEVERE Cannot connect", "absent");
        assertThat(Logging.PARENT.getLevel()).isEqualTo(Level.OFF);
        assertThat(Logging.PARENT.getHandlers()).isEmpty();
    }

    @Test
    void aWriteSetsRowsAsideInTheTempDirectory() throws Exception {
        String write = "CREATE TABLE t PARTITIONED BY (k) AS SELECT range AS id, range % 2 AS k FROM range(1000000)";
        Path taken = Files.createFile(folder.resolve("file"));
        try (Connection connection = connect("memory_limit=32MB;threads=1;temp_directory=" + taken);
                Statement statement = connection.createStatement()) {
            assertState("58030", () -> statement.execute(write)).hasMessageContaining("temp_directory " + taken);
            statement.execute("SET temp_directory = '" + folder.resolve("new/spill") + "'");
            assertThat(statement.executeUpdate(write)).isEqualTo(1_000_000);
        }
        assertThat(folder.resolve("new/spill")).isEmptyDirectory();
    }

    @Test
    void aDataSourceGivesItsPropertiesUnlessTheUrlDoes() throws SQLException {
        Properties defaults = new Properties();
        defaults.setProperty("Catalog", "lake");
        GlueDataSource source = new GlueDataSource();
        source.setUrl("jdbc:glue:local:" + folder + ";threads=3;session_token=hush");
        source.setThreads(5);
        source.setTimeZone("Europe/Zurich");
        source.setProperties(new Properties(defaults));
        source.setReadOnly(true);
        source.setProperty("readOnly", null);

        assertThat(source.getUrl()).isEqualTo("jdbc:glue:local:" + folder);
        try (Connection connection = source.getConnection()) {
            String query = "SELECT current_setting('threads') AS a, current_setting('TimeZone') AS b";
            assertThat(read(connection.createStatement().executeQuery(query), "a", "b"))
                    .containsExactly("3 Europe/Zurich");
            assertThat(connection.getCatalog()).isEqualTo("lake");
            assertThat(connection.isReadOnly()).isFalse();
        }
        source.setUrl("jdbc:other://ada:hush@host");
        assertState("08001", source::getConnection).hasMessageNotContaining("hush");
    }

    @Test
    void eachSetterOfADataSourceGivesThePropertyOfItsName() throws ReflectiveOperationException {
        List<String> others = List.of("setUrl", "setProperty", "setProperties", "setLoginTimeout", "setLogWriter");
        Map<Class<?>, Object> values = Map.of(String.class, "given", int.class, 7, boolean.class, true);
        Field properties = GlueDataSource.class.getDeclaredField("properties");
        properties.setAccessible(true);
        List<Method> setters = Arrays.stream(GlueDataSource.class.getMethods())
                .filter(method -> method.getName().startsWith("set") && !others.contains(method.getName()))
                .toList();

        assertThat(setters).isNotEmpty();
        for (Method setter : setters) {
            GlueDataSource source = new GlueDataSource();
            Object value = values.get(setter.getParameterTypes()[0]);
            setter.invoke(source, value);
            String key = PropertyNames.keyOf(setter.getName().substring("set".length()));
            assertThat(properties.get(source)).isEqualTo(Map.of(key, value.toString()));
            assertThat(key).matches(PropertyNames::isKnown);
        }
    }

    @Test
    void aDataSourceRefusesWithAState() {
        GlueDataSource source = new GlueDataSource();

        assertState("0A000", source::createConnectionBuilder);
        assertState("0A000", source::createShardingKeyBuilder);
        assertState("22023", () -> source.setLoginTimeout(-1));
        assertState("22023", () -> source.unwrap(String.class));
    }

    @Test
    void setTakesASettingsOtherNames() throws SQLException {
        try (Connection connection = connect("");
                Statement statement = connection.createStatement()) {
            statement.execute("SET s3_region = 'eu-west-3'; SET proxy_host = 'proxy:1'; SET s3_session_token = 'hush'");
            String query = "SELECT current_setting('region') AS a, current_setting('http_proxy') AS b,"
                    + " current_setting('s3_session_token') AS c";

            assertThat(read(statement.executeQuery(query), "a", "b", "c"))
                    .containsExactly("eu-west-3 proxy:1 redacted");
            assertState("22023", () -> statement.execute("SET s3_region = '!'"))
                    .hasMessageStartingWith("s3_region cannot");
            assertThat(read(statement.executeQuery("SELECT statement FROM glue_query_history()"), "statement"))
                    .isNotEmpty()
                    .noneMatch(row -> row.contains("hush"));
        }
    }

    @Test
    void aPropertyBehindTheWrongSeparatorMakesNoFolder() throws Exception {
        String url = "jdbc:glue:local:" + folder.resolve("lake");

        for (String stray : List.of("&read_only=true", "&a=b&Password=hush/hush")) {
            assertState("08001", () -> DriverManager.getConnection(url + stray)).hasMessageNotContaining("hush");
        }
        assertThat(folder).isEmptyDirectory();

        Files.createDirectory(folder.resolve("lake&region=eu"));
        for (String meant : List.of("&region=eu", "&region=eu/new", "&colour=red")) {
            DriverManager.getConnection(url + meant).close();
        }
    }

    @Test
    void readOnlyCreatesNoCatalog() throws SQLException {
        String attach = "ATTACH '%s' AS lake (TYPE LOCAL%%s)".formatted(folder.resolve("lake"));
        assertState("08001", () -> connect("read_only=true")).hasMessageContaining("no catalog in");
        try (Connection connection = DriverManager.getConnection("JDBC:GLUE:MEMORY");
                Statement statement = connection.createStatement()) {
            assertState("08001", () -> statement.execute(attach.formatted(", READ_ONLY")));
            connection.setReadOnly(true);
            assertState("08001", () -> statement.execute(attach.formatted("")));
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aTildeIsTheHomeFolder() throws SQLException {
        String home = System.setProperty("user.home", folder.toString());
        try {
            DriverManager.getConnection("JDBC:GLUE:LOCAL:~/lake").close();
        } finally {
            System.setProperty("user.home", home);
        }
        assertThat(folder.resolve("lake/catalog")).isDirectory();
    }

    @Test
    void aFileIsNoCatalog() throws IOException {
        Path file = Files.createFile(folder.resolve("lake"));

        assertState("08001", () -> connect(""))
                .hasMessageContaining(file + " is a file")
                .hasMessageNotContaining("java.");
    }

    @Test
    void theLoginTimeoutEndsTheWaitForASilentServer() throws IOException, SQLException {
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"))) {
            String url = "jdbc:glue:;region=eu-west-1;user=AKIAADA;password=hush;endpoint=http://127.0.0.1:"
                    + silent.getLocalPort();
            GlueDataSource source = new GlueDataSource();
            source.setUrl(url);
            source.setLoginTimeout(1);
            assertState("08001", source::getConnection).isInstanceOf(SQLTimeoutException.class);

            DriverManager.setLoginTimeout(1);
            assertState("08001", () -> DriverManager.getConnection(url)).isInstanceOf(SQLTimeoutException.class);
        } finally {
            DriverManager.setLoginTimeout(0);
        }
    }

    private Connection connect(String properties) throws SQLException {
        return DriverManager.getConnection("jdbc:glue:local:" + folder.resolve("lake") + ";" + properties);
    }
}
