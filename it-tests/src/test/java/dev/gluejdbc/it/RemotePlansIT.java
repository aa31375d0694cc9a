package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each kind of node gives the same rows on Trino as here, over NULLs, repeats, NaN and values on which a cast fails. */
final class RemotePlansIT extends OnTrino {
    private static final List<String> JOINS = """
            SELECT id, uid FROM t FULL JOIN u ON k < uk AND x > 10
            SELECT id, uid FROM t FULL JOIN u ON k IS NOT DISTINCT FROM uk
            SELECT id, uid, c FROM t LEFT JOIN (SELECT *, 1 AS c FROM u WHERE uid > 1) ON k = uk
            SELECT id, uid FROM t JOIN u ON f = uf
            SELECT id, uid FROM t JOIN u ON f IS NOT DISTINCT FROM uf
            SELECT id, uid FROM t JOIN u ON [k] = [uk]
            SELECT id, uid FROM t JOIN u ON to_days(k) IS NOT DISTINCT FROM to_hours(uk * 24)
            SELECT id FROM t SEMI JOIN u ON k = uk
            SELECT id FROM t ANTI JOIN u ON k = uk AND x > 10
            SELECT id FROM t ANTI JOIN u ON k = uk AND id <> uid
            SELECT id, EXISTS (FROM u WHERE uk = k), EXISTS (FROM u WHERE uid > 9), EXISTS (FROM u WHERE uk <> k) FROM t
            SELECT id, k IN (SELECT uk FROM u), k IN (SELECT uk FROM u WHERE uid > 9), f IN (SELECT uf FROM u) FROM t
            SELECT id, (k, id) IN (SELECT uk, uid FROM u), k IN (SELECT uk FROM u WHERE uid < id) FROM t
            SELECT id FROM t WHERE k NOT IN (SELECT uk FROM u WHERE uid = id)
            SELECT id, k > ALL (SELECT uk FROM u), k <> ANY (SELECT uk FROM u WHERE uid <= id) FROM t
            SELECT id, f <= ANY (SELECT uf FROM u), k < ALL (SELECT uk FROM u WHERE uid > 9), k >= ALL (SELECT uid FROM u) FROM t
            SELECT id, (SELECT uk FROM u WHERE uid = id), (SELECT uk FROM u WHERE uid = 1) FROM t
            SELECT id, (SELECT count(*) FROM u WHERE uk < k), (SELECT uid FROM u WHERE uk = k ORDER BY uid DESC LIMIT 1) FROM t
            SELECT id FROM (SELECT id, {'a': k, 'b': {'c': x}} AS p FROM t ORDER BY id LIMIT 9) ANTI JOIN u ON p.a = uk AND p.b.c <> uid
            SELECT id FROM (SELECT id, {'a': k} AS p FROM t ORDER BY id LIMIT 9) SEMI JOIN u ON p = {'a': uk} AND id <> uid
            SELECT id, (SELECT uid FROM u WHERE {'a': uid} = p), p IN (SELECT {'a': uk} FROM u WHERE uid < id) FROM (SELECT id, {'a': k} AS p FROM t ORDER BY id LIMIT 9)
            SELECT id FROM (SELECT id, to_days(k) AS span FROM t ORDER BY id LIMIT 9) SEMI JOIN u ON span > to_hours(uid * 20) AND id <> uid
            SELECT k FROM t INTERSECT ALL SELECT uk FROM u
            SELECT k, f FROM t EXCEPT SELECT uk, uf FROM u
            SELECT id, uid FROM t ASOF LEFT JOIN u ON k >= uid
            SELECT id FROM t WHERE id < 4 AND s::INTEGER > 1
            SELECT id FROM t JOIN u ON id = uid + 0 AND uid < 4 WHERE s::INTEGER > 1
            SELECT id FROM (SELECT id, s::INTEGER AS v FROM t WHERE id % 4 > 0 AND id % 5 > 0) JOIN u ON v = uk WHERE uk > 1
            SELECT id FROM t JOIN u ON s::INTEGER = uk WHERE uk > 1 AND regexp_matches(s, '[0-9]')
            SELECT id FROM t, (SELECT 1 FROM u ORDER BY count(*))
            SELECT id FROM t ANTI JOIN u ON id = uid + 3 WHERE s::INTEGER > 1
            SELECT id FROM u, t WHERE id = uid AND uf IS DISTINCT FROM 2.5 AND s::INTEGER > uid - 1
            SELECT uid FROM u WHERE uid < 4 AND EXISTS (FROM t WHERE id = uid AND s::INTEGER > 1)
            SELECT id FROM t JOIN u ON id = uid AND uid < 4 WHERE strptime('2020-01-0' || s, '%Y-%m-%d') > '2020-01-01'
            SELECT unnest(j ->> '$[*]') FROM (SELECT '[' || s || ']' AS j FROM t) WHERE json_valid(j)
            SELECT id, uid FROM (SELECT id, '[' || s || ']' AS j FROM t) JOIN u ON j ->> '$[0]' = uk::VARCHAR WHERE json_valid(j)
            """.lines().toList();

    private static final List<String> SUMMARIES = """
            SELECT k, count(DISTINCT x), sum(x * 2) FILTER (id > 1) FROM t GROUP BY k HAVING count(*) > 0
            SELECT k, x, grouping(k, x), count(*), max(k) FROM t GROUP BY CUBE (k, x)
            SELECT k, count(*) FROM t WHERE id > 9 GROUP BY ROLLUP (k)
            SELECT k, count(*) FROM t GROUP BY GROUPING SETS ((k), (k), ())
            SELECT id, (SELECT max(n) FROM (SELECT count(*) AS n FROM u WHERE uk = k GROUP BY ROLLUP (uid))) FROM t
            SELECT list(id), first(s) FROM (FROM t ORDER BY f DESC NULLS FIRST, id)
            SELECT id, ARRAY(SELECT uid FROM u WHERE uk = k ORDER BY uid DESC LIMIT 2) FROM t
            SELECT DISTINCT ON (k) k, id FROM t ORDER BY k, id DESC
            SELECT id, rank() OVER (ORDER BY f NULLS FIRST), ntile(2) OVER (ORDER BY id), lag(k, 2, -1) OVER (ORDER BY id) FROM t
            SELECT id, last_value(k IGNORE NULLS) OVER (ORDER BY id), nth_value(x, 2) OVER (PARTITION BY k ORDER BY id) FROM t
            SELECT id, sum(x) OVER (ORDER BY k DESC RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING) FROM t
            SELECT id, sum(x) OVER (ORDER BY k GROUPS 1 PRECEDING), count(*) OVER (PARTITION BY f) FROM t
            SELECT id, count(*) OVER (ORDER BY d RANGE 1 PRECEDING), count(*) OVER (ORDER BY d RANGE INTERVAL 2 DAY PRECEDING) FROM t
            SELECT id, count(*) OVER (ORDER BY d::TIMESTAMPTZ RANGE BETWEEN INTERVAL 1 DAY PRECEDING AND INTERVAL 47 HOUR FOLLOWING) FROM t
            SELECT id, count(*) OVER (PARTITION BY [k]), rank() OVER (PARTITION BY f, x IS NULL ORDER BY id DESC) FROM t
            SELECT id, row_number() OVER (), lead(id) OVER () FROM (FROM t ORDER BY s DESC)
            SELECT id, e FROM t LEFT JOIN unnest(CASE WHEN k > 1 THEN [{'a': k, 'b': x}, NULL] END) l(e) ON true
            WITH w AS (FROM t ORDER BY id DESC) (SELECT id FROM w LIMIT 2) UNION ALL (SELECT id FROM w OFFSET 4)
            """.lines().toList();

    private static final List<String> DISTANCES = """
            SELECT id, lag(x, k - 2, -1) OVER w, lead(x, k - 2) OVER w, lead(k, -1 IGNORE NULLS) OVER w, lag(k, 0 IGNORE NULLS) OVER w FROM t WINDOW w AS (ORDER BY id)
            SELECT id, nth_value(x, k - 1) OVER w, nth_value(x, 0) OVER w, ntile(k) OVER w, lag(x, 9999999999) OVER w FROM t WINDOW w AS (ORDER BY id)
            SELECT id, sum(x) OVER (ORDER BY id ROWS BETWEEN id % 3 PRECEDING AND id % 2 FOLLOWING), min(x) OVER (ORDER BY k GROUPS id % 3 PRECEDING) FROM t
            """.lines().toList();

    /** Each has {@code %s} for a frame. */
    private static final List<String> OVER_FRAMES = """
            SELECT id, count(*) OVER w, avg(x) OVER w, max(f + 1) OVER w, min([k]) OVER w, sum(x) FILTER (id > 1) OVER w FROM t WINDOW w AS (%s)
            SELECT id, count(DISTINCT k) OVER w, bit_xor(x) OVER w, bool_and(k > 1) OVER w, median(x) OVER w, arg_max(s, id) OVER w FROM t WINDOW w AS (%s)
            SELECT id, first_value(x) OVER w, last_value(x IGNORE NULLS) OVER w, nth_value(id, k) OVER w, list(k) OVER w FROM (FROM t ORDER BY s DESC) WINDOW w AS (%s)
            """.lines().toList();

    private static final List<String> FRAMES = """
            ORDER BY id ROWS BETWEEN 1 PRECEDING AND 2 FOLLOWING EXCLUDE CURRENT ROW
            ORDER BY id DESC ROWS BETWEEN 2 FOLLOWING AND UNBOUNDED FOLLOWING EXCLUDE TIES
            PARTITION BY id > 1 ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE CURRENT ROW
            ORDER BY k RANGE BETWEEN 2 PRECEDING AND 1 FOLLOWING EXCLUDE TIES
            ORDER BY k NULLS FIRST GROUPS BETWEEN 2 PRECEDING AND CURRENT ROW EXCLUDE GROUP
            ORDER BY k DESC
            ORDER BY id ROWS BETWEEN id % 3 FOLLOWING AND 3 - id % 2 FOLLOWING
            """.lines().toList();

    private static final List<String> OPEN_ORDERS = """
            WITH w AS (FROM t ORDER BY id DESC LIMIT 3) SELECT a.s, b.f FROM w a JOIN w b ON a.k = b.k
            WITH w AS (SELECT id, lag(x) OVER (ORDER BY id) AS p, last_value(s) OVER (ORDER BY id) AS l FROM t) SELECT a.p, b.l FROM w a JOIN w b USING (id)
            WITH w AS (SELECT DISTINCT ON (k) k, id FROM t ORDER BY k) SELECT count(*) FROM w a JOIN w b USING (id)
            SELECT k FROM t JOIN u ON id = uid EXCEPT ALL SELECT uk FROM u WHERE uid = 1
            SELECT id, uid FROM t ASOF JOIN u ON k >= uid AND uk <> id
            SELECT k, list_sort(list(x)), len(list(DISTINCT s)) FROM t GROUP BY k
            SELECT id, list_sort(ARRAY(SELECT uid FROM u WHERE uk = k)) FROM t
            SELECT id FROM t ORDER BY id LIMIT 9999999999 OFFSET 2
            SELECT count(*) FROM (SELECT random() AS a, random() AS b FROM t) WHERE a = b
            """.lines().toList();

    private static final List<String> IN_ORDER = """
            SELECT id FROM t ORDER BY f NULLS FIRST, id DESC
            SELECT id + 1 FROM (FROM t ORDER BY s DESC LIMIT 4 OFFSET 1) WHERE x > 10
            SELECT unnest([id, x]) FROM (FROM t ORDER BY s DESC)
            SELECT id FROM (SELECT id, [k, x] AS l FROM t ORDER BY id LIMIT 5) WHERE l IS DISTINCT FROM [4, NULL] AND l <> [NULL, 40]
            SELECT id AS t_1, x AS t_2 FROM t ORDER BY -id
            """.lines().toList();

    @BeforeEach
    void createTables() throws SQLException {
        execute("""
                CREATE TABLE t AS SELECT id, k, x, s, f::DOUBLE AS f, DATE '2020-01-01' + k AS d FROM (VALUES
                  (1, 1, 10, '1', 'NaN'), (2, 2, 20, '2', '0.0'), (3, 2, 30, '3', '-0.0'), (4, NULL, 40, 'a', NULL), (5, 4, NULL, 'b', '1.5')
                ) v(id, k, x, s, f)""", """
                CREATE TABLE u AS SELECT uid, uk, uf::DOUBLE AS uf FROM (VALUES
                  (1, 2, 'NaN'), (2, 2, '0.0'), (3, NULL, NULL), (4, 3, '2.5')
                ) v(uid, uk, uf)""");
    }

    @Test
    void joinsAndSubqueries() throws SQLException {
        assertSameRows(JOINS, false);
        assertThatThrownBy(() -> remoteRows("SELECT (SELECT uid FROM u WHERE uk = k) FROM t"))
                .hasMessageContaining("multiple rows");
    }

    @Test
    void aggregatesAndWindows() throws SQLException {
        assertSameRows(SUMMARIES, false);
    }

    @Test
    void distancesAndFrames() throws SQLException {
        assertSameRows(DISTANCES, false);
        assertSameRows(
                OVER_FRAMES.stream()
                        .flatMap(query -> FRAMES.stream().map(query::formatted))
                        .toList(),
                false);
        assertThatThrownBy(() -> remoteRows("SELECT sum(x) OVER (ORDER BY id ROWS k PRECEDING) FROM t"))
                .hasMessageContaining("cannot be negative or NULL");
    }

    @Test
    void whatLeavesTheOrderOfRowsOpen() throws SQLException {
        assertSameRows(OPEN_ORDERS, false);
        execute("SET remote_tolerant = true");
        assertSameRows("""
                SELECT id, any_value(s), first(k), last([x]), string_agg(s, '-'), list(DISTINCT x) FROM t, u WHERE uid = 1 GROUP BY id
                SELECT k, x > 0 FROM t QUALIFY row_number() OVER (PARTITION BY k) = 1
                """.lines().toList(), false);
    }

    @Test
    void noStepHidesATableOfRemoteQuery() throws SQLException {
        execute("CREATE TABLE t_2 AS SELECT 7 AS id");
        Connection named =
                connect(Map.of("remote_url", server.jdbcUrl().replaceFirst("/hive\\b", "/hive/" + lake.database())));
        Sql.execute(named, "SET execution = 'remote'");
        assertThat(Sql.rows(named, "(SELECT max(id) + 1 FROM t) UNION ALL FROM remote_query('SELECT id FROM t_2')"))
                .containsExactlyInAnyOrder("6", "7");
    }

    @Test
    void aConditionThatCanFailStillPrunesBelowAJoin() throws SQLException {
        execute("CREATE TABLE days PARTITIONED BY (day) AS SELECT id, '2020-01-0' || id AS day FROM t");
        String query = "SELECT id, uk FROM days JOIN u ON id = uid WHERE day::DATE > '2020-01-03'";
        assertSameRows(List.of(query), false);
        execute("SET execution = 'remote'");
        String explained = String.join("\n", rows("EXPLAIN " + query));
        String sql = explained.substring(explained.indexOf("WITH "));
        assertThat(String.join("\n", Sql.rows(trino(), "EXPLAIN (TYPE IO) " + sql)))
                .contains("2020-01-04")
                .doesNotContain("2020-01-02");
    }

    @Test
    void series() throws SQLException {
        execute("SET TimeZone = 'Europe/Berlin'");
        assertSameRows("""
                SELECT day, count(id) FROM range(DATE '2019-12-30', DATE '2020-01-07', INTERVAL 1 DAY) r(day) LEFT JOIN t ON d = day GROUP BY day
                SELECT count(*), sum(n), min(n), count(id) FROM generate_series(50001, -7, -2) r(n) LEFT JOIN t ON id = n
                SELECT id, m FROM t, generate_series(TIMESTAMP '2020-01-31', TIMESTAMP '2020-05-01', INTERVAL 1 MONTH) r(m)
                SELECT id, m FROM t, range(TIMESTAMPTZ '2020-03-28', TIMESTAMPTZ '2020-03-31', INTERVAL 1 DAY) r(m)
                SELECT id, m FROM t, range(TIMESTAMPTZ '2020-03-29 00:00:00.000001', TIMESTAMPTZ '2020-03-29 05:00', INTERVAL 1 HOUR) r(m)
                SELECT id, n FROM t LEFT JOIN range(0) r(n) ON n = id
                WITH w AS (FROM range(3) r(n)) SELECT id, a.n, b.n FROM t, w a, w b WHERE id = a.n + b.n
                SELECT id, array_length(l, 1), generate_subscripts(l, 1) FROM (SELECT id, range(k - 1) AS l FROM t)
                """.lines().toList(), false);
    }

    @Test
    void order() throws SQLException {
        assertSameRows(IN_ORDER, true);
    }

    private void assertSameRows(List<String> queries, boolean inOrder) throws SQLException {
        SoftAssertions softly = new SoftAssertions();
        for (String query : queries) {
            List<String> local = rows(query);
            try {
                List<String> remote = remoteRows(query);
                if (inOrder) {
                    softly.assertThat(remote).as(query).isEqualTo(local);
                } else {
                    softly.assertThat(remote).as(query).containsExactlyInAnyOrderElementsOf(local);
                }
            } catch (SQLException failure) {
                softly.fail("%s: %s", query, failure.getMessage());
            }
        }
        softly.assertAll();
    }
}
