package dev.gluejdbc.remote.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.optimizer.Database;
import dev.gluejdbc.runtime.RemoteSettings;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.Scannable;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.ListAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The SQL as text, without its quotes. That Trino gives our rows for these forms is {@code RemotePlansIT}'s to show. */
final class TrinoQueryTest {
    private static final Target TARGET = new Target() {
        @Override
        public Optional<String> refusal(Scannable table) {
            return Optional.of("It is here.")
                    .filter(reason -> table.description().equals("here"));
        }

        @Override
        public Optional<String> refusal(Scannable table, Field field) {
            return Optional.of("It is odd.").filter(reason -> field.name().equals("odd"));
        }

        @Override
        public String name(Scannable table) {
            return table.description();
        }

        @Override
        public int maxLength() {
            return 50_000;
        }

        @Override
        public String encode(String value, Type type) {
            return type == SimpleType.DATE ? "encoded(" + value + ")" : value;
        }
    };

    private final Database database = new Database();

    @BeforeEach
    void createTables() {
        database.create("t", "k", "x", "s VARCHAR", "d DATE", "f DOUBLE", "odd").recording(1_000_000);
        database.create("u", "uk", "ux").recording(1000);
        database.create("here", "h");
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void clausesShareOneSelect() {
        assertSql("SELECT d, ux FROM u, t WHERE k = uk AND x > 1 ORDER BY d DESC, s LIMIT 3 OFFSET 1")
                .isEqualTo("""
                        SELECT encoded(t_1.d) AS d, u_1.ux
                        FROM t AS t_1
                        JOIN u AS u_1 ON (t_1.k = u_1.uk)
                        WHERE (t_1.x > 1)
                        ORDER BY t_1.d DESC NULLS LAST, t_1.s NULLS LAST
                        OFFSET 1
                        LIMIT 3""");
    }

    @Test
    void theOrderOfASubqueryIsSaidAgainWhereItIsNeeded() {
        assertSql("SELECT k FROM (FROM t ORDER BY s LIMIT 9) WHERE x > 1").isEqualTo("""
                WITH t_2 AS (
                  SELECT t_1.k, t_1.x, t_1.s
                  FROM t AS t_1
                  ORDER BY t_1.s NULLS LAST
                  LIMIT 9
                )
                SELECT t_2.k
                FROM t_2
                WHERE (t_2.x > 1)
                ORDER BY t_2.s NULLS LAST""");
        assertSql("SELECT row_number() OVER () FROM (FROM t ORDER BY s)").contains("OVER (ORDER BY t_1.s NULLS LAST)");
        assertSql("SELECT list(k) FROM (FROM t ORDER BY s)").contains("t_1.k ORDER BY t_1.s NULLS LAST");
        assertRefused("SELECT list(k) FROM t").contains("list depends on the order of its rows");
        assertRefused("FROM u a POSITIONAL JOIN u b").contains("row_number depends on the order of its rows");
    }

    @Test
    void theSmallerSideIsOnTheRightAndKeepsItsFilterToItself() {
        assertSql("SELECT ux, x FROM u LEFT JOIN t ON k = uk AND x > 1")
                .containsSubsequence("WHERE (t_1.x > 1)", "FROM t_2\nRIGHT JOIN u AS u_1");
    }

    @Test
    void subqueriesBecomeJoinsWhereKeysAloneDecide() {
        assertSql("SELECT x FROM t WHERE k IN (SELECT uk FROM u)").contains("GROUP BY u_1.uk", "\nJOIN u_2 ON");
        assertSql("SELECT x FROM t WHERE NOT EXISTS (FROM u WHERE uk = k)")
                .contains("LEFT JOIN", "WHERE (u_2.found IS NULL)");
        assertSql("SELECT x FROM t WHERE k NOT IN (SELECT uk FROM u)").contains("t_1.k IN (SELECT u_1.uk FROM u");
        assertSql("SELECT x FROM t WHERE EXISTS (FROM u WHERE uk = k AND ux <> x)")
                .contains("WHERE EXISTS (SELECT 1 FROM u AS u_1 WHERE");
        assertSql("SELECT (SELECT ux FROM u WHERE uk = k) FROM t").contains("(SELECT ROW(u_1.uk, u_1.ux) FROM u");
    }

    @Test
    void everyKindOfKeyIsAnEquality() {
        assertSql("SELECT x FROM t JOIN u ON k IS NOT DISTINCT FROM uk")
                .contains("ON coalesce(t_1.k, 0) = coalesce(u_1.uk, 0) AND (t_1.k IS NULL) = (u_1.uk IS NULL)");
        assertSql("SELECT f FROM t INTERSECT SELECT f FROM t").doesNotContain("DISTINCT FROM");
    }

    @Test
    void whatCanFailWaitsForWhatExcludesRows() {
        assertSql("SELECT k FROM t WHERE x = 1 AND s::INTEGER > 2").contains("AND IF((t_1.x = 1), ");
        assertSql("SELECT k FROM t JOIN u ON k = uk WHERE s::INTEGER > 2")
                .containsSubsequence("WHERE coalesce(TRY(", "fail(7, ", "AND IF((t_2.k = u_1.uk) AND random() >= 0, ");
        assertSql("SELECT k FROM t JOIN u ON k = uk WHERE (s || 'fail(')::INTEGER > 2")
                .doesNotContain("'fail(7");
        assertSql("SELECT k FROM t ANTI JOIN u ON k = uk WHERE s::INTEGER > 2")
                .containsSubsequence("random() >= 0 AS reached", "WHERE IF(t_2.reached, ");
        assertSql("SELECT unnest([s::INTEGER]) FROM t WHERE x = 1").containsSubsequence("WHERE", "UNNEST");
        assertSql("SELECT k FROM t JOIN u ON s::INTEGER = uk WHERE x = 1").containsSubsequence("WHERE", "JOIN");
    }

    @Test
    void aRollupIsOneGroupBy() {
        assertSql("SELECT k, x, count(*) FROM t GROUP BY ROLLUP (k, x)")
                .contains("GROUP BY GROUPING SETS (")
                .doesNotContain("JOIN", "HAVING");
    }

    @Test
    void aTotalThatNobodyReadsIsStillOneRow() {
        assertSql("SELECT k FROM t, (SELECT 1 FROM u ORDER BY count(*))").contains("GROUP BY ()");
    }

    @Test
    void noLabelHidesARelationOrAnotherLabel() {
        assertSql("SELECT k AS t_1, x AS \"T 1)\", s AS t_1_2, f AS \"?\" FROM t")
                .isEqualTo("SELECT t_1.k AS t1, t_1.x AS t12, t_1.s AS t122, t_1.f AS value\nFROM t AS t_1");
    }

    @Test
    void aSubqueryTakesNoMemberStraightFromAnOuterStruct() {
        assertSql("""
                SELECT x FROM (SELECT x, {'a': k} AS p FROM t LIMIT 5)
                WHERE EXISTS (FROM u WHERE uk = x AND ux <> p.a)""").containsPattern("EXISTS.*IF\\((\\w+\\.p) IS NOT NULL, \\1\\)\\[1]");
    }

    @Test
    void aFrameIsCutIntoPiecesOnlyIfTrinoCannotBeToldIt() {
        String over = "SELECT min(x) OVER (ORDER BY k %s) FROM t";
        assertSql(over.formatted("DESC RANGE BETWEEN 2 PRECEDING AND CURRENT ROW"))
                .contains("RANGE BETWEEN 2 PRECEDING AND CURRENT ROW")
                .containsOnlyOnce("OVER");
        assertSql(over.formatted("ROWS x PRECEDING")).containsOnlyOnce("OVER");
        assertSql(over.formatted("ROWS BETWEEN x PRECEDING AND 1 PRECEDING")).contains("place DESC");
        assertSql(over.formatted("ROWS 1 PRECEDING EXCLUDE TIES")).contains("place DESC", "ROWS CURRENT ROW");
        assertRefused(over.formatted("RANGE x PRECEDING")).contains("no constant distance");
        assertRefused("SELECT corr(f, f) OVER (ORDER BY k RANGE CURRENT ROW EXCLUDE TIES) FROM t")
                .contains("corr", "EXCLUDE");
    }

    @Test
    void aFunctionWithoutAnOrderGoesIfThatCannotShow() {
        assertSql("SELECT list_sort(list(k)) FROM t").contains("array_agg(t_1.k)");
        assertRefused("SELECT list_sort(list(k)), list(k)[1] FROM t").contains("remote_tolerant");
        assertRefused("SELECT list_distinct(list(k)) FROM t").contains("remote_tolerant");
        assertSql("SELECT k, row_number() OVER (PARTITION BY k) FROM t JOIN u ON x = ux")
                .contains("OVER (PARTITION BY t_1.k)");
        assertRefused("SELECT x, row_number() OVER (PARTITION BY k) FROM t").contains("remote_tolerant");
        assertSql("SELECT x, ux FROM t ASOF JOIN u ON k >= uk AND x <> ux").contains("row_number() OVER ()");
    }

    @Test
    void toleranceLetsAnyOrderGoButNoNumberingOfAllRows() {
        database.set(RemoteSettings.TOLERANT, "true");
        assertSql("SELECT any_value(s) FROM t GROUP BY k").contains("arbitrary(t_1.s)");
        assertSql("SELECT x, row_number() OVER (PARTITION BY k) FROM t").contains("OVER (PARTITION BY t_1.k)");
        assertRefused("FROM u a POSITIONAL JOIN u b").doesNotContain("remote_tolerant");
        assertRefused("WITH w AS (SELECT k, any_value(s) AS v FROM t GROUP BY k) FROM w a JOIN w b USING (k)")
                .contains("twice", "any_value");
    }

    @Test
    void noTwoDrawsAreWrittenAlike() {
        assertSql("SELECT random() AS a, random() AS b FROM t").contains("random() AS a, IF(2 > 1, random()) AS b");
    }

    @Test
    void allReadsItsSubqueryOnce() {
        assertSql("SELECT x FROM t WHERE k > ALL (SELECT uk FROM u)").containsOnlyOnce("FROM u_3");
    }

    @Test
    void whatIsReadTwiceMustGiveTheSameRowsTwice() {
        String twice = "WITH w AS (%s) SELECT a.k FROM w a JOIN w b ON a.v = b.v";
        assertSql(twice.formatted("SELECT k, x AS v FROM t ORDER BY k, x LIMIT 5"))
                .containsOnlyOnce("FROM t AS");
        assertSql(twice.formatted("SELECT k, sum(x) AS v FROM t GROUP BY k")).containsOnlyOnce("FROM t AS");
        assertSql(twice.formatted("SELECT k, x AS v, s FROM t ORDER BY k DESC LIMIT 5"))
                .contains("ORDER BY t_1.k DESC NULLS LAST, t_1.x NULLS LAST\n");
        assertSql(twice.formatted("SELECT k, lag(x) OVER (ORDER BY d) AS v FROM t"))
                .contains("OVER (ORDER BY t_1.d NULLS LAST, t_1.k NULLS LAST, t_1.x NULLS LAST)");
        assertRefused(twice.formatted("SELECT k, x AS v FROM t LIMIT 5")).contains("LIMIT without an ORDER BY");
        assertRefused(twice.formatted("SELECT k, random() AS v FROM t")).contains("another value each time");
        assertRefused(twice.formatted("SELECT k, sum(f) AS v FROM t GROUP BY k"))
                .contains("sum of doubles");
        String ranked = "WITH w AS (SELECT k, sum(f) AS v FROM t GROUP BY k) SELECT a.k FROM w a, w b WHERE ";
        assertRefused(ranked + "a.v >= b.v").contains("sum of doubles");
        assertRefused(ranked + "abs(a.v) >= abs(b.v)").contains("sum of doubles");
        assertSql(ranked + "a.v >= CASE WHEN b.k > 0 THEN b.v * 2 END").containsOnlyOnce("FROM t AS");
    }

    @Test
    void tablesWithoutFiguresAreOrderedByTheirShapes() {
        database.create("calendar", "day_id", "label VARCHAR", "year");
        database.create("shops", "shop_id", "city VARCHAR", "in_country");
        database.create("countries", "country_id", "name VARCHAR");
        database.create("sales", "on_day", "in_shop", "of_item", "by_clerk", "amount DOUBLE");
        assertJoins("""
                SELECT label, amount FROM countries, calendar, shops, sales
                WHERE on_day = day_id AND in_shop = shop_id AND in_country = country_id AND name = 'x'""").containsExactly("FROM shops", "JOIN countries", "FROM sales", "JOIN shops", "JOIN calendar");
        assertJoins("""
                SELECT label FROM calendar, sales WHERE on_day = day_id
                AND amount = 1 AND amount * 2 = 2 AND amount * 3 = 3 AND amount * 4 = 4""").containsExactly("FROM sales", "JOIN calendar");
        assertJoins("""
                SELECT amount FROM shops a, shops b, sales
                WHERE in_shop = a.shop_id AND of_item = b.shop_id AND a.city = b.city""").containsExactly("FROM sales", "JOIN shops", "JOIN shops");
    }

    @Test
    void aRefusalSaysWhy() {
        assertRefused("FROM here").isEqualTo("It is here.");
        assertRefused("SELECT k FROM t WHERE odd > 1").isEqualTo("It is odd.");
        assertRefused("WITH RECURSIVE r(n) AS (SELECT 1 UNION SELECT n FROM r) FROM r")
                .startsWith("The query is recursive");
        assertRefused("SELECT k FROM t WHERE s = '" + "s".repeat(50_000) + "'").contains("50000 bytes");
        assertRefused(IntStream.range(0, 150).mapToObj(branch -> "FROM u").collect(Collectors.joining(" UNION ALL ")))
                .contains("150 stages");
        assertRefused("FROM (".repeat(41) + "FROM u" + " LIMIT 5) WHERE uk > 1".repeat(41))
                .contains("more than 40 SELECTs");
    }

    private AbstractStringAssert<?> assertSql(String query) {
        return assertThat(sqlOf(query));
    }

    private ListAssert<String> assertJoins(String query) {
        return assertThat(Pattern.compile("(FROM|JOIN) [a-z]+")
                .matcher(sqlOf(query))
                .results()
                .map(MatchResult::group));
    }

    private String sqlOf(String query) {
        TrinoQuery translated = translate(query);
        assertThat(translated).isInstanceOf(TrinoQuery.Written.class);
        return ((TrinoQuery.Written) translated).sql().replace("\"", "");
    }

    private AbstractStringAssert<?> assertRefused(String query) {
        TrinoQuery translated = translate(query);
        assertThat(translated).isInstanceOf(TrinoQuery.Refused.class);
        return assertThat(((TrinoQuery.Refused) translated).reason());
    }

    private TrinoQuery translate(String query) {
        return TrinoQuery.of(
                database.bind(query), database.columns(), database.context(), TARGET, /* maySample= */ false);
    }
}
