package dev.gluejdbc.jdbc.connect;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.GlueDriver;
import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.runtime.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverPropertyInfo;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PropertyNamesTest {
    private static final Path PAGE = Path.of("../docs/properties.md");
    private static final String TABLE_HEAD = "| Property | Also named | Default | Meaning |\n|---|---|---|---|\n";

    @Test
    void thePageEndsWithTheTableOfAllProperties() throws IOException {
        String page = Files.readString(PAGE).replace("\r\n", "\n");
        String expected = page.substring(0, page.indexOf(TABLE_HEAD))
                + PropertyNames.all().stream().map(PropertyNamesTest::row).collect(joining("", TABLE_HEAD, ""));
        if (Boolean.getBoolean("update")) {
            Files.writeString(PAGE, expected);
        } else {
            assertThat(page)
                    .as("run this test with -Dupdate=true to rewrite the table")
                    .isEqualTo(expected);
        }
    }

    private static String row(Setting<?> property) {
        String usual = property.defaultText().isEmpty() ? "" : "`" + property.defaultText() + "`";
        return "| `%s` | %s | %s | %s |\n"
                .formatted(
                        property.name(),
                        property.aliases().stream()
                                .map(alias -> "`" + alias + "`")
                                .collect(joining(", ")),
                        property.equals(Settings.THREADS) ? "The number of cores" : usual,
                        property.description().replace("|", "\\|").replace("*", "\\*"));
    }

    @Test
    void noNameMeansTwoThings() {
        assertThat(PropertyNames.all().stream()
                        .map(Setting::name)
                        .flatMap(PropertyNames::withAliases)
                        .map(PropertyNames::keyOf))
                .doesNotHaveDuplicates()
                .doesNotContainAnyElementsOf(
                        PropertyNames.IGNORED.stream().map(PropertyNames::keyOf).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            region                 | Region AwsRegion s3_region
            default_schema         | Database Schema DEFAULT_SCHEMA
            catalog_name           | Catalog
            user                   | User UID
            profile                | ProfileName Profile
            credentials_provider   | CredentialsProvider AwsCredentialsProviderClass PROVIDER CHAIN
            role_arn               | RoleArn ASSUME_ROLE_ARN
            role_session_name      | RoleSessionName
            role_session_duration  | RoleSessionDuration Duration
            endpoint               | ENDPOINT
            s3_endpoint            | S3Endpoint
            sts_endpoint           | StsEndpoint
            read_only              | READ_ONLY access_mode duckdb.read_only
            http_proxy             | ProxyHost proxy_host
            proxy_port             | ProxyPort
            http_proxy_username    | ProxyUsername ProxyUID proxy_username
            no_proxy               | ProxyExemptHosts NonProxyHosts
            retries                | NumRetries MaxErrorRetry http_retries
            network_timeout_millis | NetworkTimeoutMillis
            log_level              | LogLevel
            log_path               | LogPath
            application_name       | ApplicationName custom_user_agent
            temp_directory         | temp_directory
            TimeZone               | timezone
            """)
    void athenasAndDuckDbsNamesGiveOurs(String name, String others) {
        for (String other : others.split(" ", -1)) {
            assertThat(describe(name, other + "=given").value).as(other).isEqualTo("given");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            access_key_id       | AccessKeyId KEY_ID s3_access_key_id
            secret_access_key   | Password PWD SecretAccessKey SECRET s3_secret_access_key
            session_token       | SessionToken s3_session_token
            external_id         | ExternalId
            mfa_code            | mfa_code
            http_proxy_password | ProxyPassword ProxyPWD http_proxy_password
            """)
    void aSecretIsTakenUnderEachNameAndNeverDescribed(String setting, String names) {
        for (String name : names.split(" ", -1)) {
            ConnectionProperties given = ConnectionProperties.of("jdbc:glue:?User=AKIAADA&" + name + "=hush", null);
            assertThat(given.settings()).as(name).containsEntry(setting, "hush");
            assertThat(given.describe()).noneMatch(info -> info.value.contains("hush"));
        }
    }

    @Test
    void theUrlWinsUnderWhicheverName() {
        Properties given = new Properties();
        given.setProperty("region", "from-properties");
        given.setProperty("proxy_host", "from-properties");
        given.setProperty("ProxyPort", "3128");
        assertThat(ConnectionProperties.of("jdbc:glue:?AwsRegion=from-url&http_proxy=proxy:1", given)
                        .settings())
                .containsEntry("region", "from-url")
                .containsEntry("http_proxy", "proxy:3128");
    }

    @Test
    void aPasswordInAnAddressIsNotDescribed() {
        assertThat(describe("http_proxy", "proxy_host=http://ada:hush@proxy").value)
                .isEqualTo("http://***@proxy");
        assertThat(describe("s3_endpoint", "s3_endpoint=ada:hu@sh@server").value)
                .isEqualTo("***@server");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "user=AKIAADA;password=old;s3_session_token=old",
                "key_id=ada;secret=old;session_token=old;chain=env"
            })
    void theKeyOfOneCallReplacesAllOfAnother(String properties) {
        ConnectionProperties given = ConnectionProperties.of("jdbc:glue:;" + properties, null);

        assertThat(given.withLogin("AKIABOB", "new").settings())
                .isEqualTo(Map.of("access_key_id", "AKIABOB", "secret_access_key", "new"));
        assertThat(given.withLogin("AKIABOB", "new").warnings()).isEmpty();
        assertThat(given.withLogin("AKIABOB", "").settings()).isEqualTo(Map.of("access_key_id", "AKIABOB"));
        assertThat(given.withLogin("sa", "").settings()).isEqualTo(given.settings());
    }

    @Test
    void onlyWhatIsUnknownIsWarnedOf() {
        String url = "jdbc:glue:;WorkGroup=a;OutputLocation=b;S3OutputLocation=c;ResultFetcher=d;FetchSize=1"
                + ";jdbc_stream_results=true;AwsRegion=e;http_proxy=f;user=;password=;profil=hush";
        assertThat(ConnectionProperties.of(url, null).warnings())
                .singleElement()
                .asString()
                .contains("\"profil\" is unknown", "Did you mean \"profile\"")
                .doesNotContain("hush");
    }

    @Test
    void eachChoiceThatAToolOffersIsTaken() throws Exception {
        List<DriverPropertyInfo> listed = Arrays.stream(new GlueDriver().getPropertyInfo(null, null))
                .filter(info -> info.choices != null)
                .toList();
        assertThat(listed)
                .map(info -> info.name)
                .contains("read_only", "nested_types", "log_level", "credentials_provider", "s3_url_style");
        for (DriverPropertyInfo info : listed) {
            for (String choice : info.choices) {
                new GlueDriver()
                        .connect("jdbc:glue:memory?" + info.name + "=" + choice, null)
                        .close();
            }
        }
    }

    private static DriverPropertyInfo describe(String name, String properties) {
        return Arrays.stream(new GlueDriver().getPropertyInfo("jdbc:glue:?" + properties, null))
                .filter(info -> info.name.equals(name))
                .findFirst()
                .orElseThrow();
    }
}
