package dev.gluejdbc.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanRulesTest extends PlanTest {
    @Test
    void unusedColumnsAndMeasuresAreDropped() {
        assertRemoved("min(", "SELECT k FROM (SELECT k, min(x) FROM t GROUP BY k)")
                .isEqualTo("""
                Aggregate [] by [k]
                  Scan t [k]
                """);
        assertPlan("SELECT count(*) FROM t").contains("Scan t []");
    }

    @Test
    void aDefinitionThatIsReadOnceOrIsAWholeTableIsInlined() {
        assertPlan("WITH w AS (SELECT * FROM t WHERE x > 1) SELECT k FROM w WHERE y = 2")
                .isEqualTo("""
                Scan t [k]
                  Filters: (x > 1) AND (y = 2)
                """);
        assertPlan("WITH w AS (SELECT * FROM t) SELECT a.k FROM w a JOIN w b ON a.x = b.y")
                .doesNotContain("With");
    }

    @Test
    void aDefinitionThatIsReadTwiceIsComputedOnceAndHoldsOnlyWhatIsRead() {
        assertPlan("WITH w AS (SELECT * FROM t JOIN u ON k = uk) SELECT x FROM w UNION ALL SELECT y FROM w")
                .startsWith("With #1\n  Project [x, y]\n")
                .containsOnlyOnce("Scan t [k, x, y]");
    }

    @Test
    void aggregationsOfTheSameRowsReadThemOnce() {
        assertPlan("SELECT (SELECT count(*) FROM t WHERE x > 1), (SELECT avg(y) FROM t WHERE x > 1)")
                .containsOnlyOnce("Scan t");
        assertPlan(
                        "SELECT x FROM t JOIN u ON k = uk GROUP BY x HAVING sum(y * ux) > (SELECT sum(y * ux) / 10 FROM t JOIN u ON k = uk)")
                .containsOnlyOnce("Scan t")
                .containsOnlyOnce(":= (y * ux)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT (SELECT count(*) FROM t WHERE x > 1), (SELECT count(*) FROM t WHERE x > 2)",
                "SELECT (SELECT count(*) FROM t WHERE random() < x), (SELECT count(*) FROM t WHERE random() < x)",
                "SELECT (SELECT count(*) FROM t), (SELECT sum(6 // x) FROM t)",
                "SELECT x FROM t GROUP BY x HAVING avg(y) > (SELECT avg(y) FROM t)",
                "SELECT (SELECT max(x) FROM t WHERE k = uk), (SELECT min(y) FROM t WHERE k = uk) FROM u"
            })
    void aggregationsStayApartIfSharingCouldChangeOrSlowThem(String sql) {
        assertPlan(sql).containsSubsequence("Scan t", "Scan t");
    }

    @Test
    void projectionsMergeUnlessSomethingWouldBeComputedTwice() {
        assertPlan("SELECT a * 2 AS b FROM (SELECT x + 1 AS a FROM t)")
                .startsWith("Project [b := ((x + 1) * 2)]\n  Scan");
        assertPlan("SELECT a * a AS b FROM (SELECT x + 1 AS a FROM t)").containsOnlyOnce("(x + 1)");
    }

    @Test
    void aRepeatedSubexpressionIsComputedOnce() {
        assertPlan("SELECT sum(x * y), sum(x * y * k) FROM t").containsOnlyOnce("(x * y)");
    }

    @Test
    void aSubexpressionIsNotTakenOutOfItsCase() {
        assertPlan("SELECT CASE WHEN x > 0 THEN 6 // x END, CASE WHEN x < 0 THEN 6 // x END FROM t")
                .containsOnlyOnce("Project");
    }

    @Test
    void aLimitOverASortKeepsOnlyTheTopUnlessThatIsHuge() {
        assertRemoved("Sort", "SELECT k FROM t ORDER BY x DESC LIMIT 3 OFFSET 2")
                .isEqualTo("""
                Top 3 offset 2 by [x DESC]
                  Scan t [k, x]
                """);
        assertPlan("SELECT k FROM t ORDER BY x LIMIT 5000000")
                .contains("Sort [x]")
                .doesNotContain("Limit:");
    }

    @Test
    void scansLearnOfALimitUnlessRowsAreDroppedOrMergedInBetween() {
        assertPlan("SELECT x + 1 FROM t UNION ALL SELECT ux FROM u LIMIT 10 OFFSET 5")
                .containsPattern("(?s)Limit: 15.*Limit: 15");
        assertPlan("SELECT DISTINCT x FROM t LIMIT 10").doesNotContain("Limit:");
        assertPlan("SELECT x FROM t WHERE random() < 0.5 LIMIT 10").doesNotContain("Limit:");
    }

    @Test
    void nestedUnionsBecomeOne() {
        assertPlan("SELECT x FROM t UNION ALL SELECT * FROM (SELECT ux FROM u UNION ALL SELECT vx FROM v)")
                .containsOnlyOnce("Union all");
    }

    @Test
    void aQueryThatCanHaveNoRowsReadsNoTable() {
        assertRemoved("Scan", "SELECT * FROM t JOIN u ON k = uk WHERE 1 = 0");
        assertRemoved("Scan", "SELECT k, count(*) FROM t GROUP BY k ORDER BY 2 LIMIT 0");
        assertRemoved("Scan u", "SELECT y, ux FROM t LEFT JOIN u ON FALSE").contains("ux := NULL");
        assertThat(database.run(database.optimize("SELECT count(*) FROM t WHERE 1 = 0")))
                .containsExactly("0");
    }

    @Test
    void distinctArgumentsAreGroupedFirst() {
        assertRemoved("DISTINCT", "SELECT k, count(DISTINCT x), count(*) FROM t GROUP BY k")
                .contains(" by [k]\n", " by [k, x]\n")
                .doesNotContain("join");
        assertRemoved("DISTINCT", "SELECT max(DISTINCT x) FROM t").containsOnlyOnce("Aggregate");
    }

    @Test
    void severalDistinctArgumentsAreAggregatedFromOneRead() {
        String sql = "SELECT count(DISTINCT uk), sum(DISTINCT ux), avg(ux), count(*) FROM u";
        assertRemoved("DISTINCT", sql).containsOnlyOnce("Scan u");
        assertThat(database.run(database.optimize(sql))).containsExactly("0 null null 0");
        u.holding(rows(row(1, 2), row(1, 2), row(null, 5), row(3, null)));
        assertThat(database.run(database.optimize(sql))).containsExactly("2 7 3.0 4");
    }

    @Test
    void explainShowsWhatTheScanSaysAndSamplesNothing() {
        t.partitionedBy("d", 10);
        assertPlan("SELECT y FROM t JOIN u ON k = uk WHERE d = DATE '2020-01-01'")
                .contains("    Filters: (d = '2020-01-01'::DATE)\n    Scanning Files: 1/9\n");
        assertThat(t.estimateRequests).containsExactly(false);
    }
}
