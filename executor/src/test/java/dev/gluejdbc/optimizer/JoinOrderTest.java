package dev.gluejdbc.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JoinOrderTest extends PlanTest {
    @Test
    void theSelectiveJoinComesFirstAndTheSmallerSideIsHeld() {
        assertPlan("SELECT y FROM v, t, u WHERE k = uk AND ux = vk AND vx = 1").isEqualTo("""
            Inner join on (k = uk), build right
              Scan t [k, y]
              Inner join on (ux = vk), build right
                Scan u [uk, ux]
                Scan v [vk]
                  Filters: (vx = 1)
            """);
    }

    @Test
    void aOneSidedJoinHoldsItsLeftSideIfThatIsSmall() {
        assertPlan("SELECT ux FROM u LEFT JOIN t ON k = uk").startsWith("Left join on (k = uk), build left");
        assertPlan("SELECT ux FROM u FULL JOIN t ON k = uk").startsWith("Full join on (k = uk), build left");
        assertPlan("SELECT ux FROM u WHERE uk IN (SELECT k FROM t)").startsWith("Semi join on (uk = k), build left");
        assertPlan("SELECT uk IN (SELECT k FROM t) FROM u").contains("build right");
    }

    @Test
    void aSemiJoinGoesToTheTableThatItFilters() {
        assertPlan("SELECT y FROM t, u WHERE k = uk AND ux IN (SELECT vk FROM v WHERE vx = 1)")
                .startsWith("Inner join on (k = uk), build right\n  Scan t [k, y]\n  Semi join on (ux = vk)");
    }

    @Test
    void aSemiJoinWaitsForAJoinThatLeavesFewerRows() {
        database.create("w", "wk").claiming(5_000_000);
        assertPlan("SELECT y FROM (SELECT * FROM t WHERE x IN (SELECT wk FROM w)), v WHERE k = vk AND vx = 1")
                .startsWith("Semi join");
    }

    @Test
    void twoBoundsOnAColumnAreOneRange() {
        t.ranging("x", 1, 100_000);
        assertPlan("SELECT y FROM t, u WHERE k = uk AND x >= 50000 AND x < 50010")
                .startsWith("Inner join on (uk = k)");
        assertPlan("SELECT y FROM t, u WHERE k = uk AND x >= 50000 AND x < 60000")
                .startsWith("Inner join on (k = uk)");
    }

    @Test
    void aConditionThatTheEstimateCountsIsNotCountedAgain() {
        t.partitionedBy("x", 2000);
        assertPlan("SELECT y FROM t, u WHERE k = uk AND x = 1").startsWith("Inner join on (k = uk)");
        t.partitionedBy("x", 500);
        assertPlan("SELECT y FROM t, u WHERE k = uk AND x = 1").startsWith("Inner join on (uk = k)");
    }

    @Test
    void whatJoinsLeaveOfALongCalendarIsTakenToBeOfTheYearsThatHaveFacts() {
        database.create("days", "day", "week")
                .claiming(70_000)
                .ranging("day", 1, 70_000)
                .ranging("week", 1, 10_000);
        database.create("weeks", "chosen").claiming(200).ranging("chosen", 1, 10_000);
        database.create("stock", "counted", "item").claiming(10_000_000).ranging("counted", 50_000, 51_500);
        database.create("sales", "sold").claiming(1_000_000);
        assertPlan("SELECT item FROM (SELECT item FROM stock, days, weeks WHERE counted = day AND week = chosen)"
                        + " LEFT JOIN sales ON item = sold")
                .doesNotContain("build left");
    }

    @Test
    void aCompositeKeyIsNotTakenForAFilter() {
        t.ranging("k", 1, 1000).ranging("x", 1, 1000);
        database.create("w", "wk").claiming(50_000);
        assertPlan("SELECT ux FROM t JOIN u ON k = uk AND x = ux LEFT JOIN w ON y = wk")
                .doesNotContain("build left");
    }

    @Test
    void aTermThatCanFailWaitsForTheJoinsThatShieldIt() {
        t.holding(rows(row(1, 2, 7, null, null, null), row(2, 0, 7, null, null, null)));
        u.holding(rows(row(1, 0)));
        v.holding(rows(row(7, 0))).claiming(1);
        u.claiming(900_000);
        assertThat(database.run(database.optimize("SELECT k FROM t JOIN u ON k = uk JOIN v ON y = vk AND 6 // x > vx")))
                .containsExactly("1");
        assertThat(database.run(database.optimize("SELECT k FROM t JOIN u ON k = uk JOIN v ON 14 // x = vk")))
                .containsExactly("1");
    }

    @Test
    void tablesAreAskedForTheirSizeOnlyWhereThereIsAChoice() {
        database.optimize(
                "SELECT k, count(*) FROM t WHERE x > (SELECT avg(ux) FROM u) AND y NOT IN (SELECT vk FROM v) GROUP"
                        + " BY k");
        assertThat(List.of(t, u, v))
                .allSatisfy(table -> assertThat(table.estimateRequests).isEmpty());
        database.optimize("SELECT y FROM t JOIN u ON k = uk");
        assertThat(List.of(t, u))
                .allSatisfy(table -> assertThat(table.estimateRequests).containsExactly(true));
    }

    @Test
    void manyTablesAreJoinedWithoutACrossProduct() {
        for (int tables : List.of(60, 100)) {
            for (String shape : List.of("r%d.k = r0.k", "r%1$d.k = r%2$d.x", "r%1$d.k = r0.x AND r%1$d.y = r%2$d.y")) {
                String from = IntStream.range(0, tables)
                        .mapToObj(index -> "t r" + index)
                        .collect(Collectors.joining(", "));
                String where = IntStream.range(1, tables)
                        .mapToObj(index -> shape.formatted(index, index - 1))
                        .collect(Collectors.joining(" AND "));
                String plan = database.explain("SELECT count(*) FROM " + from + " WHERE " + where);
                assertThat(plan.lines().filter(line -> line.contains("Inner join on ")))
                        .hasSize(tables - 1);
            }
        }
    }

    @Test
    void aRecursionHoldsTheTableThatEachRoundSearches() {
        String steps = "WITH RECURSIVE r(n) AS (SELECT 1 UNION SELECT x FROM %s) FROM r";
        for (String step : List.of("r JOIN t ON n = k", "r LEFT JOIN t ON n = k")) {
            Join join = onlyJoinOf(steps.formatted(step));
            assertThat(join.buildInput().output())
                    .extracting(Column::name)
                    .as(step)
                    .contains("k");
        }
    }

    @Test
    void aSearchForTheNearestPartnerHoldsTheSideThatItRanks() {
        Join join = onlyJoinOf("FROM v ASOF LEFT JOIN t ON vx >= x AND vk <> k");
        assertThat(join.buildInput().output()).extracting(Column::name).contains("x");
    }

    @Test
    void anEqualityWithASumIsAKeyOfTheFirstJoinThatHasItsColumns() {
        assertPlan("SELECT y FROM t, u, v WHERE k = uk AND k = vk AND x = ux + 1 AND x = vx - 1")
                .contains("(x = unchecked_add(ux, 1))", "(x = (ux + 1))")
                .doesNotContain("may_hold");
    }

    private Join onlyJoinOf(String sql) {
        List<Plan> joins = Plans.nodes(database.optimize(sql).plan()).stream()
                .filter(Join.class::isInstance)
                .toList();
        assertThat(joins).hasSize(1);
        return (Join) joins.get(0);
    }
}
