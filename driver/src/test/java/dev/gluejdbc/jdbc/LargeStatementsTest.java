package dev.gluejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Statements below the limits give their results, and those past them a refusal. All are run from a small stack. */
class LargeStatementsTest extends ConnectedTest {
    private static final int STACK_BYTES = 256 << 10;

    /** A statement, which is shown by its name alone. */
    private record Case(String name, String sql, String expected) {
        @Override
        public String toString() {
            return name;
        }
    }

    @BeforeEach
    void createTable() throws SQLException {
        statement.execute("CREATE TABLE t AS SELECT range::INT a, range::INT b FROM range(10)");
    }

    static Stream<Case> large() {
        String wide = "WITH w AS (SELECT " + list(5000, "range + @ AS c@") + " FROM range(3)) ";
        return Stream.of(
                new Case("VALUES", "SELECT sum(col0) FROM (VALUES " + list(100_000, "(@)") + ")", "5000050000"),
                new Case(
                        "IN",
                        "SELECT count(*) FROM range(200000) WHERE range IN (" + list(100_000, "@") + ")",
                        "100000"),
                new Case(
                        "ANY",
                        "SELECT count(*) FROM range(200000) WHERE range = ANY([" + list(100_000, "@") + "])",
                        "100000"),
                new Case(
                        "IN a list",
                        "SELECT count(*) FROM range(200000) WHERE range NOT IN [NULL, " + list(20_000, "@") + "]",
                        "180000"),
                new Case(
                        "IN above a union",
                        "SELECT count(*) FROM (" + joined(1000, "FROM t", " UNION ALL ") + ") WHERE a IN ("
                                + list(20_000, "@") + ")",
                        "9000"),
                new Case("UNION", "SELECT count(*) FROM (" + joined(1000, "SELECT @ // 2", " UNION ") + ")", "501"),
                new Case(
                        "columns",
                        wide + "SELECT sum(c5000) FROM (SELECT * FROM w GROUP BY " + list(5000, "c@") + " ORDER BY "
                                + list(5000, "c@ + 1") + " LIMIT 2)",
                        "10001"),
                new Case(
                        "DISTINCT aggregates",
                        "SELECT list_sum([" + list(100, "count(DISTINCT a % @)") + "]) FROM t",
                        "955"),
                new Case(
                        "chain of joins",
                        "SELECT count(*) FROM t t0 " + joined(49, "LEFT JOIN t t@ ON t@.a = t^.b + 1", " ")
                                + " WHERE t5.a > 0",
                        "5"),
                new Case(
                        "clique",
                        "SELECT count(*) FROM " + list(50, "t t@") + " WHERE "
                                + IntStream.range(1, 50)
                                        .mapToObj(last -> joined(last, "t@.a = t" + (last + 1) + ".b", " AND "))
                                        .collect(Collectors.joining(" AND ")),
                        "10"),
                new Case(
                        "correlated subqueries",
                        "SELECT sum(list_sum([" + list(100, "(SELECT count(*) FROM t u WHERE u.a < t.a + @)")
                                + "])) FROM t",
                        "9835"),
                new Case(
                        "OR",
                        "SELECT count(*) FROM range(3000) r(i) WHERE "
                                + joined(2000, "(i + 1 = @ AND i::VARCHAR <> '7')", " OR "),
                        "1999"),
                new Case(
                        "CASE",
                        "SELECT sum(CASE "
                                + joined(2000, "WHEN i::VARCHAR = '@' THEN coalesce(nullif(i, 5), 0) + 1", " ")
                                + " END) FROM range(3000) r(i)",
                        "2002995"),
                new Case(
                        "chain of WITH queries",
                        "WITH c0 AS (FROM t), " + list(2000, "c@ AS (SELECT a + 1 AS a FROM c^ WHERE a <> 2000)")
                                + " SELECT sum(a) FROM c2000",
                        "2000"),
                new Case(
                        "aliases",
                        "SELECT x300 FROM (SELECT a AS x0, " + list(300, "x^ + 1 AS x@") + " FROM t) WHERE x0 = 1",
                        "301"),
                new Case("NOT", "SELECT count(*) FROM t WHERE " + nested(100, "NOT (a > 1 AND ", "b > 2", ")"), "9"),
                new Case("subqueries", "SELECT sum(" + nested(150, "(SELECT ", "a", ")") + ") FROM t", "45"),
                new Case("comments", "SELECT 1 " + nested(100_000, "/*", " ", "*/"), "1"),
                new Case("struct", "SELECT " + nested(100, "{a: ", "1", "}"), nested(100, "{'a': ", "1", "}")),
                new Case("map", "SELECT " + nested(50, "MAP {1: ", "1", "}"), nested(50, "{1=", "1", "}")),
                new Case(
                        "VARIANT",
                        "SELECT '" + nested(500, "[", "1", "]") + "'::JSON::VARIANT",
                        nested(500, "[", "1", "]")),
                new Case(
                        "NOT IN of two columns",
                        "SELECT count(*) FROM range(300000) r(i) WHERE (i, i % 2) NOT IN (SELECT 3 * range, 0 FROM range(300000) UNION ALL SELECT 1, NULL)",
                        "249999"),
                new Case(
                        "correlated NOT IN",
                        "SELECT count(*) FROM range(300000) r(i) WHERE i NOT IN (SELECT 3 * range FROM range(300000) WHERE range % 2 = i % 2)",
                        "200000"));
    }

    static Stream<Case> tooLarge() {
        return Stream.of(
                new Case("parentheses", "SELECT " + nested(100_000, "(", "1", ")"), "500 levels"),
                new Case("operators", "SELECT 1" + " + 1".repeat(10_000), "500 levels"),
                new Case("lambdas", "SELECT " + nested(1000, "list_transform([1], lambda x: ", "x", ")"), "500 levels"),
                new Case("types", "SELECT NULL::" + nested(101, "STRUCT(a ", "INT", ")"), "100 deep"),
                new Case("JSON", "SELECT '" + nested(100_000, "[", "1", "]") + "'::JSON", "500 deep"),
                new Case(
                        "regular expression",
                        "SELECT regexp_matches('a', '" + nested(100_000, "(", "a", ")") + "')",
                        "regular expression"),
                new Case("columns that double", nested(40, "SELECT *, * FROM (", "FROM t", ")"), "50000 columns"),
                new Case(
                        "aliases that double",
                        "SELECT a AS x0, " + list(40, "x^ + x^ AS x@") + " FROM t",
                        "100000 parts"),
                new Case("aliases", "SELECT a AS x0, " + list(20_000, "x^ + 1 AS x@") + " FROM t", "aliases"),
                new Case("CUBE", "SELECT 1 FROM t GROUP BY CUBE(" + list(16, "a + @") + ")", "grouping sets"),
                new Case(
                        "chain of WITH queries",
                        "WITH c0 AS (FROM t), " + list(11_000, "c@ AS (FROM c^)") + " FROM c11000",
                        "20000 levels"),
                new Case("tables", "FROM " + list(1002, "t t@"), "1000 joins"),
                new Case("subqueries", "SELECT " + list(1001, "(SELECT @)"), "1000 joins"),
                new Case("EXCEPT", joined(1002, "FROM t", " EXCEPT "), "1000 joins"),
                new Case("windows", "SELECT " + list(1001, "rank() OVER (ORDER BY a + @)") + " FROM t", "1000 joins"));
    }

    @ParameterizedTest
    @MethodSource("large")
    void belowTheLimitsComesTheResult(Case large) throws Exception {
        assertThat(onSmallStack(() -> {
                    ResultSet result = row(large.sql);
                    assertThat(result.getObject(1)).isNotNull();
                    assertThat(result.getMetaData().getColumnTypeName(1)).isNotEmpty();
                    return result.getString(1);
                }))
                .isEqualTo(large.expected);
    }

    @ParameterizedTest
    @MethodSource("tooLarge")
    void pastALimitComesARefusal(Case large) {
        assertState("54000", () -> onSmallStack(() -> row(large.sql))).hasMessageContaining(large.expected);
    }

    @Test
    void anAggregateAsThePivotsKeyDoesNotRestrictItself() {
        assertState("42803", () -> row("PIVOT t ON count(*) IN (1) GROUP BY a"));
    }

    @Test
    void viewsThatDoubleAreRefused() {
        assertState(
                        "54000",
                        () -> statement.execute("CREATE VIEW v0 AS FROM t; "
                                + joined(40, "CREATE VIEW v@ AS FROM v^ UNION ALL FROM v^", ";")))
                .hasMessageContaining("views");
    }

    @Test
    void manyParametersAndColumnsAreFoundByNumberAndName() throws SQLException {
        PreparedStatement query = connection.prepareStatement("SELECT " + list(5000, "? AS c@"));
        for (int number = 1; number <= 5000; number++) {
            query.setInt(number, -number);
        }
        ResultSet result = query.executeQuery();
        assertThat(result.next()).isTrue();
        for (int number = 1; number <= 5000; number++) {
            assertThat(result.getInt("C" + number)).isEqualTo(-number);
        }
    }

    @Test
    void aLongListPrunesTheFilesOfAGlueTable(@TempDir Path lake) throws SQLException {
        try (Connection glue = DriverManager.getConnection("jdbc:glue:local:" + lake)) {
            Statement writer = glue.createStatement();
            writer.execute("CREATE TABLE p (v INT, k INT) PARTITIONED BY (k); INSERT INTO p VALUES "
                    + list(5000, "(@, @ % 4)"));
            assertThat(read(
                            writer.executeQuery("SELECT count(*) AS n FROM p WHERE k IN (" + list(20_000, "@")
                                    + ") AND v IN (" + list(20_000, "-@") + ", 5000, 4999, 1) AND "
                                    + nested(490, "abs(", "k", ")") + " > 0"),
                            "n"))
                    .containsExactly("2");
        }
    }

    private static <T> T onSmallStack(Callable<T> work) throws Exception {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(null, task, "small stack", STACK_BYTES).start();
        try {
            return task.get();
        } catch (ExecutionException failure) {
            throw failure.getCause() instanceof SQLException refusal ? refusal : failure;
        }
    }

    private static String list(int count, String item) {
        return joined(count, item, ", ");
    }

    /** In the item, {@code @} counts from 1, and {@code ^} is one less. */
    private static String joined(int count, String item, String separator) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> item.replace("@", String.valueOf(number)).replace("^", String.valueOf(number - 1)))
                .collect(Collectors.joining(separator));
    }

    private static String nested(int depth, String opening, String core, String closing) {
        return opening.repeat(depth) + core + closing.repeat(depth);
    }
}
