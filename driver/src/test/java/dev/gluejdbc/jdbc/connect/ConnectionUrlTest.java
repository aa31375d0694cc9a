package dev.gluejdbc.jdbc.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.gluejdbc.GlueDriver;
import dev.gluejdbc.jdbc.ConnectedTest;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionUrlTest {
    @ParameterizedTest
    @CsvSource({
        "jdbc:glue:123456789012?region=x, glue, 123456789012",
        "jdbc:glue:, glue, ''",
        "JDBC:GLUE:;region=x, glue, ''",
        "jdbc:glue:local:/a b/100%?threads=1, local, /a b/100%",
        "jdbc:glue:local:C:\\lake, local, C:\\lake"
    })
    void findsTheCatalog(String url, String type, String path) {
        assertThat(ConnectionUrl.parse(url).attachment()).contains(new ConnectionUrl.Attachment(type, path));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:glue:12345",
                "jdbc:glue:local:",
                "jdbc:glue://key:hunter2@host",
                "jdbc:glue:memory?hunter2",
                "jdbc:glue:memory?region=eu-west-1;password=hunter2",
                "jdbc:glue:memory;region=eu-west-1&password=hunter2",
                "jdbc:glue:memory?password=hunter2%"
            })
    void refusesAMalformedUrlWithoutRepeatingIt(String url) {
        ConnectedTest.assertState("08001", () -> DriverManager.getConnection(url))
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void decodesPropertiesAfterAQuestionMarkOnly() {
        assertThat(ConnectionUrl.parse("jdbc:glue:?a=x%26y+z&&b=p=q;r").parseProperties())
                .containsExactly(entry("a", "x&y+z"), entry("b", "p=q;r"));
        assertThat(ConnectionUrl.parse("jdbc:glue:;a=50%;b=p?q&r;").parseProperties())
                .containsExactly(entry("a", "50%"), entry("b", "p?q&r"));
    }

    @Test
    void matchesNamesLooselyAndPrefersTheUrl() {
        Properties given = new Properties();
        given.put("Region", "from-properties");
        given.put("S3Endpoint", "s3");
        given.put("endpoint", "");
        given.put("THREADS", 3);
        ConnectionProperties merged = ConnectionProperties.of(
                "jdbc:glue:?region=from-url&time_zone=UTC&endpoint=glue&nested_types=json", given);
        assertThat(merged.catalogOptions()).containsOnly(entry("endpoint", "glue"));
        assertThat(merged.settings())
                .contains(
                        entry("threads", "3"),
                        entry("region", "from-url"),
                        entry("s3_endpoint", "s3"),
                        entry("TimeZone", "UTC"));
        assertThat(merged.warnings()).isEmpty();
    }

    @Test
    void describesPropertiesForAnUnfinishedUrl() {
        assertThat(new GlueDriver().getPropertyInfo("jdbc:glue:12?reg", null))
                .allMatch(info -> !info.description.isBlank())
                .extracting(info -> info.name)
                .doesNotHaveDuplicates()
                .contains("region", "default_location", "memory_limit", "TimeZone");
    }

    @Test
    void leavesOtherUrlsToOtherDrivers() throws SQLException {
        assertThat(new GlueDriver().connect("jdbc:postgresql:db", null)).isNull();
    }
}
