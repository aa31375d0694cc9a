package dev.gluejdbc.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.runtime.Settings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScalarRulesTest extends PlanTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '"', textBlock = """
            x + (1 + 2)                                      => (x + 3)
            x + NULL                                         => NULL
            x > 1 AND (TRUE AND y > 1) AND x > 1             => ((x > 1) AND (y > 1))
            x > 1 OR 1 = 1                                   => true
            NOT (x < 1 OR NOT y = 2)                         => ((x >= 1) AND (y = 2))
            CASE WHEN 1 = 2 THEN k WHEN 1 = 1 THEN x + y END => (x + y)
            coalesce(NULL, x, 1, y)                          => COALESCE(x, 1)
            1 < x                                            => (x > 1)
            x IN (1)                                         => (x = 1)
            x IS NOT DISTINCT FROM NULL                      => (x IS NULL)
            (x > 1) = FALSE                                  => (x <= 1)
            x < 2.5                                          => (x <= 2)
            x >= -2.5                                        => (x > -3)
            x = 2.0                                          => (x = 2)
            x IN (1.0, 1.5, 2.0)                             => (x IN (1, 2))
            x::BIGINT = 7                                    => (x = 7)
            d < DATE '2020-01-01' + INTERVAL 1 MONTH         => (d < '2020-02-01'::DATE)
            d >= TIMESTAMP '1960-01-01 12:00:00'             => (d > '1960-01-01'::DATE)
            ts > TIMESTAMPTZ '2020-01-01 00:00:00+01'        => (ts > '2019-12-31 23:00:00'::TIMESTAMP)
            ts::DATE <= DATE '2020-01-01'                    => (ts < '2020-01-02 00:00:00'::TIMESTAMP)
            (k = y AND x > 1) OR (x < 0 AND k = y)           => ((k = y) AND ((x > 1) OR (x < 0)))
            k = y OR (k = y AND x > 1)                       => (k = y)
            x = 1 OR y = 5 OR x IN (2, 3)                    => ((x IN (1, 2, 3)) OR (y = 5))
            """)
    void anExpressionIsSimplified(String before, String after) {
        assertPlan("SELECT " + before + " AS e FROM t").startsWith("Project [e := " + after + "]\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            random()
            random() < 0.5::DOUBLE AND random() < 0.5::DOUBLE
            x > 1 AND NULL::BOOLEAN
            x::TINYINT = 7::TINYINT
            x::BIGINT < 3000000000
            (y > 0 AND 6 // x > 1) OR (k > 0 AND 6 // x > 1)
            """)
    void anExpressionWithNoEqualSimplerFormKeepsItsParts(String expression) {
        String sql = "SELECT " + expression + " AS e FROM t";
        String bound = database.text(database.bind(sql));
        String optimized = database.explain(sql);
        for (String part : List.of("random", "AND", "OR", "//", "CAST(x")) {
            assertThat(optimized.split(part.replace("(", "\\("), -1))
                    .as(part)
                    .hasSameSizeAs(bound.split(part.replace("(", "\\("), -1));
        }
    }

    @Test
    void aFilterOnAYearBecomesARangeOfDates() {
        assertPlan("SELECT k FROM t WHERE year(d) = 2020")
                .endsWith("Filters: (d >= '2020-01-01'::DATE) AND (d < '2021-01-01'::DATE)\n");
        assertPlan("SELECT k FROM t WHERE year(d) > 2020").contains("(d >= '2021-01-01'::DATE)");
    }

    @Test
    void planningStopsOnceTheStatementIsCancelled() {
        Query bound = database.bind("SELECT x + 1 FROM t");
        database.cancel("Stop.");
        assertThatThrownBy(() -> database.optimize(bound)).hasMessage("Stop.");
    }

    @Test
    void aWallClockIsNotAnInstantOutsideUtc() {
        database.set(Settings.TIME_ZONE, "Europe/Berlin");
        assertPlan("SELECT k FROM t WHERE ts > TIMESTAMPTZ '2020-01-01 00:00:00+01'")
                .contains("CAST(ts AS TIMESTAMP WITH TIME ZONE)");
    }

    @Test
    void aFailingConstantFailsOnlyIfARowReachesIt() {
        u.holding(rows(row(1, 1)));
        assertThat(database.run(database.optimize("SELECT CASE WHEN ux = 2 THEN 1 // 0 ELSE 7 END FROM u")))
                .containsExactly("7");
        Query reached = database.optimize("SELECT CASE WHEN ux = 1 THEN 1 // 0 ELSE 7 END FROM u");
        assertThatThrownBy(() -> database.run(reached))
                .isInstanceOfSatisfying(
                        QueryException.class,
                        failure -> assertThat(failure.state()).isEqualTo(SqlState.DIVISION_BY_ZERO));
    }
}
