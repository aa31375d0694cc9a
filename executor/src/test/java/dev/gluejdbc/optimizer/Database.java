package dev.gluejdbc.optimizer;

import dev.gluejdbc.binder.Binder;
import dev.gluejdbc.binder.Namespace;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.execution.Execution;
import dev.gluejdbc.execution.ResultStream;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.grammar.StatementSyntax;
import dev.gluejdbc.optimizer.rule.Rule;
import dev.gluejdbc.optimizer.rule.SplitDistinctAggregates;
import dev.gluejdbc.optimizer.subquery.Decorrelate;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.runtime.Settings;
import dev.gluejdbc.runtime.SharedRuntime;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.TableFunction;
import dev.gluejdbc.spi.View;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.ValueText;
import dev.gluejdbc.vector.Batch;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Binds, plans and runs queries over {@link FakeTable}s. */
public final class Database implements Namespace, AutoCloseable {
    private final SharedRuntime runtime = SharedRuntime.acquire();
    private final MemoryBudget memory = runtime.memory().child();
    private final ColumnFactory columns = new ColumnFactory();
    private final Map<String, FakeTable> tables = new HashMap<>();
    private final Cancellation cancellation = new Cancellation();
    private Settings settings = Settings.DEFAULTS;

    /** Each column is a name, which makes it an INTEGER, or a name and the name of a {@link SimpleType}. */
    public FakeTable create(String name, String... definitions) {
        List<Field> fields = Arrays.stream(definitions)
                .map(definition -> definition.split(" "))
                .map(words ->
                        new Field(words[0], words.length == 1 ? SimpleType.INTEGER : SimpleType.valueOf(words[1])))
                .toList();
        return create(name, fields);
    }

    FakeTable create(String name, List<Field> fields) {
        tables.put(name, new FakeTable(name, fields));
        return tables.get(name);
    }

    public void set(Setting<?> setting, String value) {
        settings = settings.with(setting, value);
    }

    public Query bind(String sql) {
        return new Binder(this, columns, context())
                .bindQuery(((StatementSyntax.QueryStatement)
                                Binder.parse(sql).get(0).syntax())
                        .query());
    }

    Query optimize(String sql) {
        return optimize(bind(sql));
    }

    Query optimize(Query bound) {
        return Optimizer.optimize(bound, columns, context(), true);
    }

    void cancel(String reason) {
        cancellation.cancel(new QueryException(SqlState.CANCELLED, reason));
    }

    /** With only the steps without which a plan cannot run. */
    Query makeRunnable(String sql) {
        Query query = bind(sql);
        Plan plan = Rule.applyAll(Decorrelate.apply(query.plan(), columns), new SplitDistinctAggregates(columns));
        return new Query(plan, query.columns(), query.names());
    }

    String text(Query query) {
        return PlanText.of(query, context());
    }

    /** The optimized plan, as EXPLAIN shows it. */
    String explain(String sql) {
        return text(Optimizer.optimize(bind(sql), columns, context(), false));
    }

    /** The rows as text, sorted. */
    List<String> run(Query query) {
        List<String> rows = new ArrayList<>();
        try (ResultStream stream = Execution.start(query, context())) {
            for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    List<String> cells = new ArrayList<>();
                    for (int column = 0; column < batch.width(); column++) {
                        Object value = batch.column(column).get(row);
                        cells.add(
                                value == null
                                        ? "null"
                                        : ValueText.format(query.types().get(column), value, ZoneOffset.UTC));
                    }
                    rows.add(String.join(" ", cells));
                }
            }
        }
        Collections.sort(rows);
        return rows;
    }

    public ColumnFactory columns() {
        return columns;
    }

    public QueryContext context() {
        return new QueryContext(runtime, settings, memory, cancellation, Instant.EPOCH);
    }

    @Override
    public FakeTable relation(List<String> name) {
        return Objects.requireNonNull(tables.get(name.get(0)), name.get(0));
    }

    @Override
    public Optional<TableFunction> fileReader(String path) {
        return Optional.empty();
    }

    @Override
    public TableFunction tableFunction(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Namespace inside(View view) {
        return this;
    }

    @Override
    public List<Literal> values(Query query, ColumnFactory columns) {
        throw new UnsupportedOperationException("No query here needs a value while it is bound.");
    }

    @Override
    public String currentCatalog() {
        return "test";
    }

    @Override
    public String currentSchema() {
        return "main";
    }

    @Override
    public Literal setting(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {
        memory.close();
        runtime.release();
    }
}
