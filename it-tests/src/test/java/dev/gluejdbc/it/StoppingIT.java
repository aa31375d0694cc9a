package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.compose.Fault;
import dev.gluejdbc.compose.Interceptor;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A cancel ends each wait for a server. The settings would let those go on for ten minutes, so one that is missed hangs. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoppingIT extends OnServers {
    private static final String PATIENT = "&retries=1000&retry_deadline_seconds=600&network_timeout_millis=600000";
    private static final String QUERY =
            "SELECT count(*) FROM events a JOIN events b USING (id) JOIN events c USING (id)";
    private static final String INSERT = "INSERT INTO events VALUES (1, 77)";

    @BeforeEach
    void createTable() throws Exception {
        createEvents(1);
    }

    @Test
    void aStalledReadIsLeftBehind() throws SQLException {
        assertEachStops(
                Fault.STALL,
                List.of(
                        Map.entry("GetTable", QUERY),
                        Map.entry("GetPartitions", QUERY),
                        Map.entry("ListObjectsV2", QUERY),
                        Map.entry("GetObject", QUERY),
                        Map.entry("GetPartitions", INSERT),
                        Map.entry("GetTables", "DROP SCHEMA " + lake.database())));
    }

    @Test
    void aThrottledChangeIsNotSentAgain() throws SQLException {
        assertEachStops(
                Fault.THROTTLE,
                List.of(
                        Map.entry("PUT", INSERT),
                        Map.entry("BatchCreatePartition", INSERT),
                        Map.entry("UpdateTable", "ALTER TABLE events SET (a = 'b')"),
                        Map.entry("PUT", "COPY (SELECT 1) TO '%s'".formatted(lake.location("copy.csv")))));
        assertThat(rows("SELECT count(*) FROM glob('%s')".formatted(lake.location("**"))))
                .containsExactly("1");
    }

    @Test
    void aCopyThatHasTakenEffectUnansweredSucceeds() throws SQLException {
        String file = lake.location("copy.csv");
        try (Statement statement = connection().createStatement()) {
            cancelAt("PUT", Fault.LOST_REPLY, statement);
            statement.execute("COPY (SELECT 5 AS id) TO '%s'".formatted(file));
        }
        assertThat(rows("FROM '%s'".formatted(file))).containsExactly("5");
    }

    private void assertEachStops(Fault fault, List<Map.Entry<String, String>> statementsByOperation)
            throws SQLException {
        try (Connection connection = DriverJar.connect(url() + PATIENT);
                Statement statement = connection.createStatement()) {
            for (Map.Entry<String, String> each : statementsByOperation) {
                cancelAt(each.getKey(), fault, statement);
                assertThatThrownBy(
                                () -> {
                                    if (statement.execute(each.getValue())) {
                                        Sql.rows(statement.getResultSet());
                                    }
                                },
                                each.toString())
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                failure -> assertThat(failure.getSQLState()).isEqualTo("57014"));
            }
        }
    }

    private void cancelAt(String operation, Fault fault, Statement statement) {
        Interceptor cancelling = (request, upstream) -> {
            if (!request.operation().equals(operation)) {
                return upstream.send(request);
            }
            try {
                statement.cancel();
            } catch (SQLException failure) {
                throw new IOException(failure);
            }
            return fault.before(Interceptor.PASS).answer(request, upstream);
        };
        glue.intercept(cancelling);
        s3.intercept(cancelling);
    }
}
