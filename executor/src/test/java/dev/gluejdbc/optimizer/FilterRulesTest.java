package dev.gluejdbc.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.plan.Query;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FilterRulesTest extends PlanTest {
    @Test
    void termsGoToTheirScansAndEqualitiesToTheJoin() {
        assertRemoved("Filter ", "SELECT y FROM t, u WHERE x > 1 AND k = uk AND ux = 2")
                .isEqualTo("""
                Inner join on (k = uk), build right
                  Scan t [k, y]
                    Filters: (x > 1)
                  Scan u [uk]
                    Filters: (ux = 2)
                """);
    }

    @Test
    void aBoundOnAKeyReachesEveryTableThatSharesIt() {
        assertPlan("SELECT y FROM (SELECT * FROM t WHERE k < 9) JOIN u ON k = uk JOIN v ON uk = vk")
                .contains("Filters: (k < 9)", "Filters: (uk < 9)", "Filters: (vk < 9)");
    }

    @Test
    void aBoundOnTheOptionalSideDoesNotReachThePreservedSide() {
        assertPlan("SELECT y FROM t LEFT JOIN u ON k = uk AND uk < 9 AND x = 1")
                .contains("Left join on (k = uk) AND (x = 1)", "Filters: (uk < 9)")
                .doesNotContain("(k < 9)");
    }

    @Test
    void anOrOfAndsFiltersEachTable() {
        assertPlan("SELECT y FROM t, u WHERE (k = uk AND x = 1 AND ux = 2) OR (k = uk AND x = 3 AND ux = 4)")
                .contains("Inner join on (k = uk) AND (", "Filters: (x IN (1, 3))", "Filters: (ux IN (2, 4))");
    }

    @Test
    void aTermOnGroupsPassesAnAggregateAndOneOnAMeasureDoesNot() {
        assertPlan("SELECT * FROM (SELECT k, max(x) AS m FROM t GROUP BY k) WHERE m > 1 AND k > 2")
                .startsWith("Filter ")
                .endsWith("Filters: (k > 2)\n");
    }

    @Test
    void aTermEntersEachBranchOfAUnionAndRemovesThoseThatCannotMatch() {
        assertPlan("SELECT a FROM (SELECT k AS a, 1 AS b FROM t UNION ALL SELECT uk, 2 FROM u) WHERE a > 5 AND b = 2")
                .contains("Filters: (uk > 5)")
                .doesNotContain("Scan t");
    }

    @Test
    void neitherALongUnionNorALongInListStopsATerm() {
        Map.of(1000, 10, 10, 10_000).forEach((branches, values) -> {
            String union = String.join(" UNION ALL ", Collections.nCopies(branches, "SELECT uk FROM u"));
            String list = IntStream.range(0, values).mapToObj(Integer::toString).collect(Collectors.joining(", "));
            String plan = database.explain("SELECT * FROM (" + union + ") WHERE uk IN (" + list + ")");
            assertThat(plan.lines().filter(line -> line.contains("Filters: "))).hasSize(branches);
        });
    }

    @Test
    void noTermPassesALimit() {
        assertPlan("SELECT * FROM (SELECT k FROM t LIMIT 5) WHERE k > 1").startsWith("Filter (k > 1)\n  Limit 5");
    }

    @Test
    void aSharedDefinitionKeepsOnlyRowsThatSomeReaderWants() {
        assertPlan(
                        "WITH w AS (SELECT k, max(x) AS m FROM t GROUP BY k) SELECT * FROM w a, w b WHERE a.k = 1 AND b.k = 2")
                .contains("With #1", "Filters: (k IN (1, 2))");
        assertPlan("WITH w AS (SELECT k, max(x) AS m FROM t GROUP BY k) SELECT * FROM w a, w b WHERE a.k = 1")
                .doesNotContain("Filters:");
    }

    @Test
    void aVolatileValueIsComputedOnceAndAVolatileTermStays() {
        assertPlan("SELECT r FROM (SELECT random() AS r FROM t) WHERE r < 0.5").containsOnlyOnce("random()");
        assertPlan("SELECT y FROM t, u WHERE k = uk AND x < random()").startsWith("Filter ");
    }

    @Test
    void cheapTermsComeFirstButNoneCrossesOneThatCanFail() {
        assertPlan("SELECT k FROM t WHERE s = 'a' AND x <> 0 AND 6 // x > 1 AND y = 1")
                .contains("Filters: (x != 0) AND (s = 'a') AND ((6 // x) > 1) AND (y = 1)");
    }

    @Test
    void aTermThatCanFailSeesOnlyRowsThatTheJoinKeptAndStillNarrowsTheScan() {
        database.create("notes", "id", "body VARCHAR").holding(rows(row(1, "5"), row(2, "none"), row(3, "0")));
        u.holding(rows(row(1, 0), row(3, 0)));
        v.holding(rows(row(2, 0)));
        String sql = "SELECT id FROM notes JOIN u ON id = uk WHERE body::INTEGER > 1";
        assertPlan(sql)
                .contains("AND (CAST(body AS INTEGER) > 1)", "Filters: may_hold[(CAST($1 AS INTEGER) > 1)](body)");
        assertThat(database.run(database.optimize(sql))).containsExactly("1");
        Query reached = database.optimize("SELECT id FROM notes JOIN v ON id = vk WHERE body::INTEGER > 1");
        assertThatThrownBy(() -> database.run(reached)).hasMessageContaining("none");
    }

    @Test
    void anOuterJoinWhosePaddingIsFilteredOutLosesIt() {
        assertRemoved("Left join", "SELECT y FROM t LEFT JOIN u ON k = uk WHERE ux > 1")
                .contains("Inner join");
        assertRemoved("Left join", "SELECT y FROM t LEFT JOIN u ON k = uk JOIN v ON ux = vk");
        assertRemoved("Full join", "SELECT y FROM t FULL JOIN u ON k = uk WHERE ux > 1")
                .contains("Left join");
        assertRemoved("Full join", "SELECT y FROM t FULL JOIN u ON k = uk WHERE ux > x")
                .contains("Inner join");
    }

    @Test
    void anOuterJoinWhosePaddingCanPassStays() {
        for (String term : List.of("ux IS NULL", "coalesce(ux, 5) > 1", "ux > 1 OR x > 1")) {
            assertPlan("SELECT y FROM t LEFT JOIN u ON k = uk WHERE " + term)
                    .contains("Left join")
                    .doesNotContain("Filters:");
        }
    }
}
