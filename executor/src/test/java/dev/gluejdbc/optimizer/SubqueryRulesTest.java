package dev.gluejdbc.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.plan.Query;
import java.util.List;
import org.junit.jupiter.api.Test;

class SubqueryRulesTest extends PlanTest {
    @Test
    void existsBecomesASemiJoinOnItsCorrelatedTerms() {
        assertRemoved("Dependent", "SELECT y FROM t WHERE EXISTS (SELECT * FROM u WHERE uk = k AND ux <> x AND ux > 0)")
                .isEqualTo("""
                Semi join on (uk = k) AND (ux != x), build right
                  Scan t [k, x, y]
                  Scan u [uk, ux]
                    Filters: (ux > 0)
                """);
    }

    @Test
    void notExistsBecomesAnAntiJoin() {
        assertRemoved("Mark join", "SELECT y FROM t WHERE NOT EXISTS (SELECT * FROM u WHERE uk = k)")
                .startsWith("Anti join on (uk = k)");
    }

    @Test
    void aVerdictThatIsNotItselfTheFilterKeepsItsMark() {
        assertPlan("SELECT y FROM t WHERE x = 1 OR k IN (SELECT uk FROM u)").contains("Mark join");
    }

    @Test
    void notInFindsNothingOnceTheSubqueryHasANull() {
        u.holding(rows(row(1, 7), row(2, 8)));
        v.holding(rows(row(3, 7), row(null, 7), row(3, 8)));
        assertThat(database.run(database.optimize("SELECT uk FROM u WHERE uk NOT IN (SELECT vk FROM v)")))
                .isEmpty();
        String correlated = "SELECT uk FROM u WHERE uk NOT IN (SELECT vk FROM v WHERE vx = ux)";
        assertPlan(correlated).contains("Anti join").doesNotContain("Mark join");
        assertThat(database.run(database.optimize(correlated))).containsExactly("2");
    }

    @Test
    void anUncorrelatedExistsReadsOneRow() {
        assertPlan("SELECT ux FROM u WHERE EXISTS (SELECT * FROM t)").contains("Limit: 1");
    }

    @Test
    void anAggregateCorrelatedByEqualityIsGroupedWithoutTheDomain() {
        assertRemoved("Dependent", "SELECT ux FROM u WHERE ux < (SELECT max(x) FROM t WHERE k = uk)")
                .startsWith("Inner join on (k = uk) AND (ux < ")
                .contains(" by [k]")
                .doesNotContain("With");
    }

    @Test
    void anAggregateCorrelatedOtherwiseJoinsTheDomainOfTheFilteredOuterRows() {
        assertRemoved("Dependent", "SELECT (SELECT max(x) FROM t WHERE k < uk) FROM u WHERE ux = 1")
                .contains("With #1", "Filters: (ux = 1)");
    }

    @Test
    void anOuterRowWithoutPartnersCountsZero() {
        u.holding(rows(row(1, 0), row(2, 0), row(null, 0)));
        v.holding(rows(row(1, 5), row(null, 5)));
        assertThat(database.run(database.optimize("SELECT uk, (SELECT count(*) FROM v WHERE vk = uk) FROM u")))
                .containsExactly("1 1", "2 0", "null 0");
        assertThat(database.run(database.optimize("SELECT uk FROM u WHERE (SELECT count(*) FROM v WHERE vk = uk) = 0")))
                .containsExactly("2", "null");
    }

    @Test
    void aCorrelatedLimitAppliesToEachOuterValue() {
        assertRemoved("Limit 1", "SELECT (SELECT x FROM t WHERE k = uk ORDER BY y DESC LIMIT 1) FROM u")
                .contains("Top 1 by [y DESC] for each [k]", "Left join")
                .doesNotContain("Sort");
    }

    @Test
    void aScalarSubqueryThatMayHaveTwoRowsIsStillChecked() {
        u.holding(rows(row(1, 0), row(2, 0)));
        v.holding(rows(row(1, 5), row(1, 6), row(2, 7)));
        String sql = "SELECT (SELECT vx FROM v WHERE vk = uk) FROM u";
        assertThat(database.run(database.optimize(sql + " WHERE uk = 2"))).containsExactly("7");
        Query query = database.optimize(sql);
        assertThatThrownBy(() -> database.run(query))
                .isInstanceOfSatisfying(
                        QueryException.class,
                        failure -> assertThat(failure.state()).isEqualTo(SqlState.CARDINALITY_VIOLATION));
    }

    @Test
    void whatCanFailInASubquerySeesOnlyRowsOfSomeOuterRow() {
        u.holding(rows(row(1, 0)));
        v.holding(rows(row(1, 2), row(2, 0)));
        for (String subquery : List.of(
                "SELECT sum(6 // vx) FROM v WHERE vk = uk",
                "SELECT 6 // vx FROM v WHERE vk = uk",
                "SELECT 6 // min(vx) FROM v WHERE vk = uk",
                "SELECT 3 FROM v WHERE vk = uk AND 6 // vx > 0")) {
            assertThat(database.run(database.optimize("SELECT (" + subquery + ") FROM u")))
                    .as(subquery)
                    .containsExactly("3");
        }
    }

    @Test
    void aSubqueryWithoutTablesNeedsNoJoin() {
        assertRemoved("join", "SELECT (SELECT x + 1) FROM t");
    }
}
