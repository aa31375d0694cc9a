package dev.gluejdbc.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.gluejdbc.catalog.Attachment;
import dev.gluejdbc.catalog.MemoryCatalog;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.SharedRuntime;
import dev.gluejdbc.spi.Catalog;
import dev.gluejdbc.spi.TableWriter;
import dev.gluejdbc.type.ValueText;
import dev.gluejdbc.vector.Batch;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionTest {
    private final Session session = new Session();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void runsADeepStatementForACallerWithASmallStack() throws Exception {
        String sql = "SELECT " + "(1 + ".repeat(200) + "range" + ")".repeat(200) + " FROM range(1)";
        assertThat(run("SELECT 1")).containsExactly("1");
        CompletableFuture<List<String>> answer = CompletableFuture.supplyAsync(
                () -> run(sql), task -> new Thread(null, task, "small stack", 160 << 10).start());
        assertThat(answer.get()).containsExactly("200");
    }

    @Test
    void abortsAWriteThatIsCancelledBeforeItsCommit() {
        Cancellation cancellation = new Cancellation();
        List<String> calls = new ArrayList<>();
        TableWriter writer = new TableWriter() {
            @Override
            public void write(Batch batch) {
                calls.add("write");
            }

            @Override
            public void commit() {
                calls.add("commit");
            }

            @Override
            public void abort() {
                calls.add("abort");
                throw new IllegalStateException("The abort fails too");
            }
        };
        cancellation.cancel(new QueryException(SqlState.CANCELLED, "Stopped."));
        assertThatThrownBy(() -> Write.run(writer, unused -> 0L, cancellation)).hasMessage("Stopped.");
        assertThat(calls).containsExactly("abort");
    }

    @Test
    void returnsAllMemoryAfterResultsThatAreReadFailedOrAbandoned() {
        SharedRuntime runtime = SharedRuntime.acquire();
        try {
            long before = runtime.memory().used();
            run("SELECT count(DISTINCT range) FROM range(100000)");
            assertThatThrownBy(() -> run("CREATE TABLE t AS SELECT 1 // (range - 90000) FROM range(100000)"))
                    .isInstanceOf(QueryException.class);
            try (Rows rows = (Rows) start("FROM range(100000) ORDER BY 1 DESC")) {
                assertThat(rows.next()).isNotNull();
            }
            session.store((Rows) start("FROM range(100000)")).close();
            assertThat(runtime.memory().used()).isEqualTo(before);
        } finally {
            runtime.release();
        }
    }

    @Test
    void holdsTablesToTheMemoryLimit() {
        run("SET memory_limit = '4MB'");
        assertThatThrownBy(() -> run("CREATE TABLE t AS FROM range(2000000)")).hasMessageContaining("memory_limit");
        run("RESET memory_limit");
        run("CREATE TABLE t AS FROM range(2000000)");
        assertThat(run("SELECT count(*) FROM t")).containsExactly("2000000");
    }

    @Test
    void neverFallsBackToTheDefaultDatabaseOfALake() {
        MemoryCatalog lake = new MemoryCatalog("lake", session.inspect((catalogs, context) -> context.memory()));
        session.catalogs()
                .attach(
                        new Attachment("lake", "test", Optional.empty(), false, withDefaultSchema(lake, "default")),
                        false);
        run("CREATE SCHEMA lake.default");
        run("CREATE SCHEMA lake.sales");
        run("CREATE TABLE lake.t(a INT)");
        run("USE lake.sales");
        run("DROP TABLE IF EXISTS t");
        assertThat(run("SHOW TABLES")).isEmpty();
        assertThat(run("SHOW TABLES FROM \"default\"")).containsExactly("t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FROM ordrs                | 42P01 | Did you mean "orders"?
            FROM mian.orders          | 42P01 | Did you mean "main"?
            FROM memroy.main.orders   | 3D000 | Did you mean "memory"?
            USE memroy                | 3F000 | Did you mean "memory"?
            SET thread = 1            | 42704 | Did you mean "threads"?
            FROM rang(1)              | 42883 | Did you mean "range"?
            """)
    void suggestsTheNameThatWasMeant(String sql, String state, String suggestion) {
        run("CREATE TABLE orders(a INT)");
        QueryException failure = catchThrowableOfType(QueryException.class, () -> run(sql));
        assertThat(failure.state().code()).isEqualTo(state);
        assertThat(failure).hasMessageContaining(suggestion);
    }

    private static Catalog withDefaultSchema(Catalog catalog, String schema) {
        return (Catalog) Proxy.newProxyInstance(
                Catalog.class.getClassLoader(),
                new Class<?>[] {Catalog.class},
                (proxy, method, arguments) ->
                        method.getName().equals("defaultSchema") ? schema : method.invoke(catalog, arguments));
    }

    private Result start(String sql) {
        return session.execute(session.parse(sql).get(0), new Cancellation(), Long.MAX_VALUE);
    }

    /** The first column, as text. */
    private List<String> run(String sql) {
        List<String> values = new ArrayList<>();
        if (start(sql) instanceof Rows rows) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    values.add(ValueText.format(
                            rows.fields().get(0).type(), batch.column(0).get(row), rows.zone()));
                }
            }
        }
        return values;
    }
}
