package dev.gluejdbc.binder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.grammar.SqlParser;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Settings;
import dev.gluejdbc.runtime.SharedRuntime;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.UnreadableType;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BinderTest {
    private final SharedRuntime runtime = SharedRuntime.acquire();
    private final FixedNamespace namespace = new FixedNamespace();
    private Connection duckDb;

    @BeforeAll
    void createTables() throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("autoinstall_known_extensions", "false");
        duckDb = DriverManager.getConnection("jdbc:duckdb:", properties);
        try (Statement statement = duckDb.createStatement()) {
            statement.execute("CREATE TABLE t (a INT, b INT, name VARCHAR, d DATE); CREATE TABLE u (a BIGINT, c INT)");
        }
        namespace.addTable(
                "t",
                new Field("a", SimpleType.INTEGER),
                new Field("b", SimpleType.INTEGER),
                new Field("name", SimpleType.VARCHAR),
                new Field("d", SimpleType.DATE));
        namespace.addTable("u", new Field("a", SimpleType.BIGINT), new Field("c", SimpleType.INTEGER));
        namespace.addTable(
                "nested", new Field("id", SimpleType.INTEGER), new Field("tags", new UnreadableType("array<int>")));
        namespace.addView("all_nested", "SELECT * FROM nested");
        namespace.addView("ping", "FROM pong");
        namespace.addView("pong", "FROM ping");
        namespace.addView("stale", "SELECT gone FROM t");
    }

    @AfterAll
    void close() throws SQLException {
        duckDb.close();
        runtime.release();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT A, t.b, a + 1, -a, A <> b, NOT a > 1, a IS NOT NULL, a IS TRUE, a IS DISTINCT FROM b FROM t",
                "SELECT 1, -2147483648, 2147483648, 9223372036854775808, 1.50, .5, 1., 1e3, 1_000, 'it''s', true, NULL",
                "SELECT a NOT BETWEEN 1 AND 2, a IN (1, 2), name NOT ILIKE 'a', name LIKE 'a' ESCAPE '!' FROM t",
                "SELECT CASE a WHEN 1 THEN 2.5 END, ifnull(a, 1.5), nullif(a, 1.5), if(a > 1, a, b) FROM t",
                "SELECT a::int, a::text, TRY_CAST(a AS numeric(4, 1)), a::decimal, a::float(30), date '2020-01-01' FROM t",
                "SELECT INTERVAL 1 DAY, INTERVAL (a) HOURS, INTERVAL '1.5' SECOND, INTERVAL '1 day' FROM t",
                "SELECT extract(year FROM d), substring(name FOR 2), trim(LEADING FROM name), name.upper() FROM t",
                "SELECT current_date, current_timestamp, localtimestamp, current_schema(), current_catalog",
                "SELECT count(*), count(DISTINCT a), sum(a) FILTER (b > 1), main.max(b) AS m FROM t",
                "SELECT (SELECT max(c) FROM u x WHERE x.a = t.a), a > ALL (VALUES (1)), EXISTS (FROM u) FROM t",
                "SELECT * FROM t FULL JOIN u USING (a)",
                "SELECT *, t.a, u.* FROM t RIGHT JOIN u USING (a)",
                "SELECT * EXCLUDE (t.a) REPLACE (b / 2 AS B) RENAME (c AS z) FROM t, u",
                "SELECT * FROM (SELECT 1 a, 2 a, 3 a_1, 4 A), (t NATURAL JOIN u) j (k)",
                "SELECT *, range, r.r FROM range(3) r",
                "WITH c (p, q, r) AS (SELECT a, b FROM t) SELECT * FROM c, c d",
                "SELECT a, name FROM t UNION SELECT a, c FROM u ORDER BY c",
                "SELECT a, b FROM t UNION ALL BY NAME SELECT c, a FROM u",
                "VALUES (1::TINYINT, 1, (SELECT 1)), (2, '2', 3)",
                "SELECT a + 1 AS k, sum(k), (SELECT min(c) FROM u) AS m FROM t WHERE b > m GROUP BY k HAVING k > m",
                "SELECT (SELECT t.a + c FROM u) AS k, count(*) FROM t GROUP BY k ORDER BY (SELECT k)",
                "SELECT a FROM t GROUP BY a HAVING EXISTS (SELECT 1 FROM u WHERE c = max(b) AND u.a = t.a)",
                "SELECT (SELECT sum(t.a + c) FROM u GROUP BY t.b ORDER BY t.d) AS s FROM t",
                "SELECT (SELECT DISTINCT ON (t.b) t.a UNION SELECT (SELECT t.b)) AS s FROM t",
                "SELECT sum(b) IN (SELECT c FROM u) AS i, random() BETWEEN 0 AND max(a) AS r FROM t",
                "SELECT DISTINCT a FROM t ORDER BY b + (SELECT max(c) FROM u WHERE c = b)",
                "SELECT c FROM t RIGHT JOIN u ON t.a IN (SELECT c) AND b = (SELECT 1) AND c = (SELECT u.a)",
                "SELECT x FROM t, u JOIN LATERAL (WITH w AS (SELECT t.a + c AS x) FROM w) ON b = x"
            })
    void aPlanIsWellFormedAndHasDuckDbsNamesAndTypes(String sql) throws SQLException {
        List<String> names = new ArrayList<>();
        List<String> types = new ArrayList<>();
        try (Statement statement = duckDb.createStatement()) {
            ResultSetMetaData columns = statement.executeQuery(sql).getMetaData();
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                names.add(columns.getColumnLabel(column));
                types.add(columns.getColumnTypeName(column));
            }
        }
        Query query = bind(sql);
        PlanRules.check(query);
        assertThat(query.names()).isEqualTo(names);
        assertThat(query.types()).map(Type::toString).isEqualTo(types);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT nmae FROM t | 42703 | Did you mean "name"? (line 1, column 8)
            SELECT (SELECT t.nam FROM u) FROM t | 42703 | Did you mean "name"? (line 1, column 16)
            SELECT orders.a FROM t order_ | 42P01 | Did you mean "order_"? (line 1, column 8)
            WITH totals AS (FROM t) FROM total | 42P01 | Did you mean "totals"? (line 1, column 30)
            SELECT 1::intger | 42704 | Did you mean "INTEGER"? (line 1, column 11)
            SELECT a FROM t, u | 42702 | Write "t.a" or "u.a". (line 1, column 8)
            SELECT sum(b), 1 + b FROM t | 42803 | any_value(b). (line 1, column 20)
            SELECT name + d FROM t | 42883 | (line 1, column 13)
            FROM ping | 42P16 | View memory.main.ping reads itself.
            FROM stale | 42703 | In view memory.main.stale: Column "gone" does not exist.
            """)
    void aFailureSaysWhatAndWhere(String sql, String state, String message) {
        QueryException failure = failure(sql);
        assertThat(failure.state().code()).isEqualTo(state);
        assertThat(failure).hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * EXCLUDE (tags) FROM nested",
                "SELECT id FROM all_nested",
                "WITH w AS (FROM nested) SELECT max(id) AS id FROM w",
                "SELECT a AS id FROM t WHERE EXISTS (SELECT * FROM nested WHERE id = a)"
            })
    void anUnreadableColumnMayPassUnused(String sql) {
        assertThat(bind(sql).names()).containsExactly("id");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FROM all_nested",
                "SELECT id FROM nested WHERE tags IS NULL",
                "SELECT tags.x FROM nested",
                "SELECT id FROM (SELECT DISTINCT * FROM nested)",
                "SELECT id FROM (FROM nested ORDER BY ALL)",
                "SELECT id FROM (SELECT * FROM nested GROUP BY ALL)",
                "SELECT id FROM (FROM nested UNION FROM nested)",
                "SELECT id FROM nested NATURAL JOIN all_nested"
            })
    void anUnreadableColumnIsRefusedByNameWhereItIsUsed(String sql) {
        QueryException failure = failure(sql);
        assertThat(failure.state()).isEqualTo(SqlState.NOT_SUPPORTED);
        assertThat(failure).hasMessageContaining("\"tags\" has type array<int>");
    }

    @Test
    void anUnusedWithQueryAsksNothingOfTheCatalog() {
        assertThat(bind("WITH w AS (FROM missing) SELECT 1").plan()).isInstanceOf(Project.class);
    }

    @Test
    void aPathAndNamedArgumentsReachTheTableFunction() {
        assertThat(scanned("FROM 's3://b/x.parquet'")).endsWith("read_parquet[s3://b/x.parquet][]");
        assertThat(scanned("FROM F(1 + 1, A := 1, b => 2, c = 3)")).endsWith("f[2][a, b, c]");
    }

    @Test
    void aRepetitionThatDoublesAtEachLevelIsRefused() {
        String aliases = IntStream.range(0, 60)
                .mapToObj(level -> ", x%1$d + x%1$d AS x%2$d".formatted(level, level + 1))
                .collect(Collectors.joining());
        assertThat(failure("SELECT a AS x0" + aliases + " FROM t").state()).isEqualTo(SqlState.LIMIT_EXCEEDED);
        assertThat(failure("SELECT " + "nullif(".repeat(60) + "a" + ", 1)".repeat(60) + " FROM t")
                        .state())
                .isEqualTo(SqlState.LIMIT_EXCEEDED);
        assertThat(failure("SELECT " + "CASE ".repeat(60) + "a" + " WHEN 1 THEN 1 WHEN 2 THEN 2 END".repeat(60)
                                + " FROM t")
                        .state())
                .isEqualTo(SqlState.LIMIT_EXCEEDED);
    }

    @Test
    void whatTheParserAcceptsInDepthAndLengthIsBound() {
        int depth = SqlParser.MAX_DEPTH - 4;
        assertThat(bind("SELECT a" + " + a".repeat(depth) + " FROM t").types()).containsExactly(SimpleType.INTEGER);
        assertThat(bind("SELECT " + "(SELECT ".repeat(depth / 2) + "a" + ")".repeat(depth / 2) + " FROM t")
                        .types())
                .containsExactly(SimpleType.INTEGER);
        assertThat(bind("SELECT 1" + " UNION ALL SELECT 1".repeat(20_000))
                        .plan()
                        .inputs())
                .hasSize(20_001);
        assertThat(bind("VALUES (1, 0.5)" + ", (2, 1)".repeat(100_000)).plan())
                .isInstanceOfSatisfying(
                        TableScan.class,
                        scan -> assertThat(scan.table()
                                        .scan(scan.request(), newContext())
                                        .estimate(false)
                                        .join()
                                        .rows())
                                .isEqualTo(100_001));
    }

    private String scanned(String sql) {
        return ((TableScan) bind(sql).plan().inputs().get(0)).table().description();
    }

    private Query bind(String sql) {
        Binder binder = new Binder(namespace, new ColumnFactory(), newContext());
        // As in a session, the work runs on a stack that holds the deepest statement.
        Executor largeStack = task -> new Thread(null, task, "binder", 8 << 20).start();
        try {
            return CompletableFuture.supplyAsync(() -> binder.bindQuery(SqlParser.parseQuery(sql)), largeStack)
                    .join();
        } catch (CompletionException failure) {
            throw QueryException.from(failure);
        }
    }

    private QueryException failure(String sql) {
        return catchThrowableOfType(QueryException.class, () -> bind(sql));
    }

    private QueryContext newContext() {
        return new QueryContext(runtime, Settings.DEFAULTS, runtime.memory(), new Cancellation(), Instant.EPOCH);
    }
}
