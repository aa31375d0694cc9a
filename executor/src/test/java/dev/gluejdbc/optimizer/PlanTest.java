package dev.gluejdbc.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.type.Bytes;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.AfterEach;

/** Three tables, from large to small, for tests that read plans as text. */
abstract class PlanTest {
    final Database database = new Database();
    final FakeTable t = database.create("t", "k", "x", "y", "s VARCHAR", "d DATE", "ts TIMESTAMP")
            .claiming(1_000_000);
    final FakeTable u = database.create("u", "uk", "ux").claiming(1000);
    final FakeTable v = database.create("v", "vk", "vx").claiming(10);

    @AfterEach
    void close() {
        database.close();
    }

    AbstractStringAssert<?> assertPlan(String sql) {
        return assertThat(database.explain(sql));
    }

    /** Asserts that the bound plan has the first text and that the optimized plan has lost it, and returns the latter. */
    AbstractStringAssert<?> assertRemoved(String text, String sql) {
        assertThat(database.text(database.bind(sql))).contains(text);
        return assertPlan(sql).doesNotContain(text);
    }

    /** Rows of integers and text. */
    static List<List<Object>> rows(Object[]... rows) {
        return Arrays.stream(rows)
                .map(row -> Arrays.stream(row).map(PlanTest::boxed).toList())
                .toList();
    }

    static Object[] row(Object... values) {
        return values;
    }

    private static Object boxed(Object value) {
        if (value instanceof String text) {
            return Bytes.of(text);
        }
        return value instanceof Integer number ? (Object) number.longValue() : value;
    }
}
