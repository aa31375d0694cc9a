package dev.gluejdbc.trino;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.function.FunctionRegistry;
import dev.gluejdbc.kernel.AggregateFunction;
import dev.gluejdbc.optimizer.Database;
import dev.gluejdbc.optimizer.scalar.Simplifier;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The SQL as text. That Trino computes our values from it is {@code RemoteDifferentialIT}'s to show. */
final class TrinoExpressionsTest {
    private final Database database = new Database();

    @BeforeEach
    void createTable() {
        database.create("t", "i", "b BIGINT", "f DOUBLE", "g DOUBLE", "s VARCHAR", "d DATE");
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void filtersByWhichTrinoPrunesAndJoinsStayPlain() {
        assertThat(sql("d >= '2024-01-31' AND s IN ('a', 'b') AND b <> -1 AND i IS NOT NULL"))
                .isEqualTo(
                        "((d >= DATE '2024-01-31') AND (s IN ('a', 'b')) AND (b != BIGINT '-1') AND (i IS NOT NULL))");
        assertThat(sql("i % 7 + i // 2")).isEqualTo("((i % 7) + (i / 2))");
    }

    @Test
    void nanIsTheGreatestNumberAndEqualsItself() {
        assertThat(sql("f < 1")).isEqualTo("(f < DOUBLE '1.0')");
        assertThat(sql("1 < f")).isEqualTo("(f > DOUBLE '1.0' OR is_nan(f))");
        assertThat(sql("f = g")).isEqualTo("(to_ieee754_64(f + 0E0) = to_ieee754_64(g + 0E0))");
    }

    @Test
    void namedValuesAreNotLambdasInsideEachOther() {
        NamedValues names = new NamedValues("r");
        String sum = names.step(names.input("a") + " + " + names.input("b"));
        assertThat(names.around(names.step("-" + sum)))
                .isEqualTo("transform(transform(transform(ARRAY[ROW(a, b)], r -> ROW(r[1], r[2], r[1] + r[2])),"
                        + " r -> ROW(r[1], r[2], r[3], -r[3])), r -> r[4])[1]");
    }

    @Test
    void textStaysText() {
        assertThat(sql("s = 'it''s {1} -- \\ \"'")).isEqualTo("(s = 'it''s {1} -- \\ \"')");
        assertThat(TrinoLiterals.text("é'\\\n\0🦆")).isEqualTo("U&'\\00E9''\\005C\\000A\\0000\\+01F986'");
        assertThat(sql("{'a\"{0}': i}::STRUCT(\"a\"\"{0}\" BIGINT)")).contains("row(\"a\"\"{0}\" bigint)");
    }

    @Test
    void constantsHaveExactlyTheirTypes() {
        assertThat(sql("'-2147483648'::INTEGER")).isEqualTo("INTEGER '-2147483648'");
        assertThat(sql("1.5::DECIMAL(9, 2)")).isEqualTo("CAST('1.50' AS decimal(9,2))");
        assertThat(sql("'-inf'::FLOAT")).isEqualTo("REAL '-Infinity'");
        assertThat(sql("TIMESTAMPTZ '1969-12-31 23:59:59.5+00'"))
                .isEqualTo("TIMESTAMP '1969-12-31 23:59:59.500000 UTC'");
        assertThat(sql("[NULL::DATE]")).isEqualTo("CAST(ARRAY[CAST(NULL AS date)] AS array(date))");
    }

    @Test
    void aRefusalNamesTheThing() {
        assertRefused("hash(s)", "the function hash(VARCHAR)");
        assertRefused("s::BLOB", "the CAST of VARCHAR to BLOB");
        assertRefused("d < DATE 'infinity'", "the constant 'infinity'::DATE");
        assertRefused("d > DATE '0044-03-15 (BC)'", "the constant '0044-03-15 (BC)'::DATE");
        assertRefused("i::UINTEGER", "the type UINTEGER");
        assertRefused("i::HUGEINT << b", "64 bits");
    }

    @Test
    void aRefusalSpeaksOfWhatWasWritten() {
        assertRefused("s GLOB '*.com'", "the operator GLOB has");
        assertRefused("json_each_rows(s)", "the function json_each has");
        assertRefused("list_sort([f], 'DESC', 'NULLS FIRST')", "the function list_sort(DOUBLE[]");
        assertRefused("try(s::INTEGER)", "the function try holds");
        assertRefused("try(strptime(s, '%Y'))", "TRY_CAST or try_strptime");
        assertRefused("time_bucket(INTERVAL 1 DAY, d, d)", "a constant origin");
        assertRefused("time_bucket(INTERVAL 1 DAY, d, INTERVAL 1 MONTH)", "an offset of days");
        assertRefused("time_bucket(INTERVAL 1 HOUR, s::TIME)", "a date or a timestamp");
    }

    @Test
    void aRepeatedOperandGrowsTheTextOnlyInProportion() {
        String twenty = sql("round(".repeat(20) + "f" + ", 1)".repeat(20));
        String forty = sql("round(".repeat(40) + "f" + ", 1)".repeat(40));
        assertThat(forty.length()).isLessThan(3 * twenty.length()).isLessThan(200_000);
    }

    @Test
    void aVolatileOperandIsComputedOnce() {
        assertThat(sql("greatest(round(random(), 2), f, g)")).containsOnlyOnce("random()");
        assertThat(sql("random() > 0.5")).containsOnlyOnce("random()");
    }

    @Test
    void eachOfTrinosAggregatesGetsTheClauses() {
        assertThat(TrinoAggregate.grouped(aggregate("sum", SimpleType.BIGINT), List.of("b"), true, Optional.of("p"))
                        .sql())
                .isEqualTo("CAST(sum(DISTINCT CAST(b AS decimal(19,0))) FILTER (WHERE p) AS decimal(38,0))");
        assertThat(TrinoAggregate.over(
                                aggregate("avg", SimpleType.INTEGER), List.of("i"), Optional.of("p"), "ORDER BY d")
                        .sql())
                .contains("sum(IF(p, i)) OVER (ORDER BY d)", "count(IF(p, i)) OVER (ORDER BY d)");
    }

    @Test
    void doublesAreNotSubtractedFromASlidingSum() {
        AggregateFunction sum = aggregate("sum", SimpleType.DOUBLE);
        String frame = "ORDER BY d ROWS BETWEEN %s PRECEDING AND CURRENT ROW";
        assertThat(TrinoAggregate.over(sum, List.of("f"), Optional.empty(), frame.formatted("2"))
                        .sql())
                .contains("reduce_agg(f");
        assertThat(TrinoAggregate.over(sum, List.of("f"), Optional.empty(), frame.formatted("UNBOUNDED"))
                        .sql())
                .contains("sum(f)");
    }

    private static AggregateFunction aggregate(String name, Type argument) {
        return FunctionRegistry.builtIn().aggregate(name, List.of(new Column(0, "", argument)));
    }

    private void assertRefused(String expression, String thing) {
        assertThatThrownBy(() -> sql(expression))
                .isInstanceOf(Untranslatable.class)
                .hasMessageContaining(thing);
    }

    private String sql(String expression) {
        Expression bound = Plans.expressionsOf(
                        database.bind("SELECT " + expression + " FROM t").plan())
                .get(0);
        return TrinoExpressions.write(new Simplifier(database.context()).simplify(bound), Column::name);
    }
}
