package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Together the results' splits need several times the memory limit, so the earlier ones have to give theirs up. */
class UnreadResultsIT extends OnServers {
    private static final int ROWS = 150_000;

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void leaveRoomForOthersAndGoOnWhereTheyWere(String format) throws SQLException {
        execute(
                "CREATE TABLE t WITH (format = '%s') AS SELECT range AS id, range %% 5 AS kind, md5(range::VARCHAR)[:16] AS pad FROM range(%d)"
                        .formatted(format, ROWS),
                "SET memory_limit = '64MB'");
        List<ResultSet> unread = new ArrayList<>();
        for (int count = 0; count < 32; count++) {
            // A scan that a join filters cannot be read again.
            String join = count % 2 == 0 ? "" : " AND kind IN (FROM range(5))";
            unread.add(
                    connection().createStatement().executeQuery("SELECT id + 1, pad FROM t WHERE id % 3 <> 1" + join));
        }
        assertThat(rows("SELECT count(DISTINCT pad) FROM t")).containsExactly(String.valueOf(ROWS));
        for (ResultSet result : unread.subList(0, 4)) {
            long id = 0;
            for (; result.next(); id += id % 3 == 0 ? 2 : 1) {
                assertThat(result.getLong(1)).isEqualTo(id + 1);
            }
            assertThat(id).isEqualTo(ROWS);
        }
    }
}
