package dev.gluejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExplainAnalyzeTest extends ConnectedTest {
    @BeforeEach
    void createTables() throws SQLException {
        statement.execute("CREATE TABLE facts AS SELECT range AS id, range % 10 AS kind FROM range(10000);"
                + "CREATE TABLE kinds AS SELECT range AS kind FROM range(3); CREATE TABLE copies(id BIGINT)");
    }

    /** With T for each time, and single spaces. */
    private List<String> analyze(String sql) throws SQLException {
        ResultSet result = row("EXPLAIN ANALYZE " + sql);
        assertThat(result.getString("explain_key")).isEqualTo("analyzed_plan");
        return result.getString("explain_value")
                .lines()
                .map(line -> line.replaceAll("[0-9]+\\.[0-9]+ m?s", "T")
                        .replaceAll(" +", " ")
                        .strip())
                .toList();
    }

    @Test
    void eachOperatorHasItsRowsAndTime() throws SQLException {
        List<String> lines =
                analyze("SELECT kind, count(*) FROM facts WHERE id < 5000 GROUP BY kind ORDER BY kind LIMIT 4");

        assertThat(lines.subList(0, 3))
                .containsExactly("4 rows in T: 0 requests, 0 B fetched, 0 Glue calls", "", "Rows Time Operator");
        assertThat(lines)
                .anyMatch(line -> line.startsWith("4 T Top 4"))
                .anyMatch(line -> line.startsWith("10 T Aggregate"))
                .anyMatch(line -> line.startsWith("5,000 T Scan memory.main.facts"));
    }

    @Test
    void anOperatorThatWasNotNeededSaysSo() throws SQLException {
        assertThat(analyze("FROM facts JOIN copies USING (id)"))
                .anyMatch(line -> line.startsWith("0 T Scan memory.main.copies"))
                .anyMatch(line -> line.startsWith("not run Scan memory.main.facts"));
    }

    @Test
    void theRoundsOfARecursionAddUp() throws SQLException {
        assertThat(analyze("WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 50) FROM up"))
                .anyMatch(line -> line.startsWith("50 T Recursion"))
                .anyMatch(line -> line.startsWith("49 T Filter"));
    }

    @Test
    void aLimitStillEndsAnEndlessInput() throws SQLException {
        assertThat(analyze("FROM range(9000000000000000000) WHERE range % 2 = 0 LIMIT 3")
                        .get(0))
                .startsWith("3 rows in");
    }

    @Test
    void aWriteHappensOnceAndNotWhenItIsOnlyPrepared() throws SQLException {
        String insert = "INSERT INTO copies SELECT id FROM facts JOIN kinds USING (kind)";
        connection.prepareStatement("EXPLAIN ANALYZE " + insert).getMetaData();

        assertThat(analyze(insert))
                .contains("3,000 rows in T: 0 requests, 0 B fetched, 0 Glue calls", "Insert into memory.main.copies")
                .anyMatch(line -> line.startsWith("3,000 T Inner join"));
        assertThat(row("SELECT count(*) FROM copies").getLong(1)).isEqualTo(3000);
    }

    @Test
    void itFailsAsItsStatementDoes() throws SQLException {
        assertState("22018", () -> analyze("SELECT ('x' || id)::INT FROM facts"));
        connection.setReadOnly(true);
        assertState("25006", () -> analyze("INSERT INTO copies VALUES (1)"));
    }
}
