package dev.gluejdbc.execution;

import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.runtime.Settings;
import dev.gluejdbc.runtime.SharedRuntime;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Vector;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs hand-made plans over rows of boxed values. */
final class Engine implements AutoCloseable {
    final ColumnFactory columns = new ColumnFactory();
    final SharedRuntime runtime = SharedRuntime.acquire();
    final MemoryBudget memory = runtime.memory().child();

    private Settings settings = Settings.DEFAULTS.with(Settings.THREADS, "4");

    void set(Setting<?> setting, String text) {
        settings = settings.with(setting, text);
    }

    QueryContext context() {
        return new QueryContext(runtime, settings, memory, new Cancellation(), Instant.EPOCH);
    }

    ResultStream start(Plan plan, QueryContext context) {
        return Execution.start(new Query(plan, plan.output(), List.of()), context);
    }

    List<List<Object>> run(Plan plan) {
        List<List<Object>> rows = new ArrayList<>();
        try (ResultStream stream = start(plan, context())) {
            for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    List<Object> values = new ArrayList<>();
                    for (int column = 0; column < batch.width(); column++) {
                        values.add(batch.column(column).get(row));
                    }
                    rows.add(values);
                }
            }
        }
        return rows;
    }

    /** A table of these rows, in splits of one batch each. */
    TableScan table(List<Type> types, List<List<Object>> rows, int rowsPerSplit) {
        List<Source<Batch>> splits = new ArrayList<>();
        for (int first = 0; first < rows.size(); first += rowsPerSplit) {
            List<List<Object>> part = rows.subList(first, Math.min(rows.size(), first + rowsPerSplit));
            Vector[] vectors = new Vector[types.size()];
            Arrays.setAll(
                    vectors,
                    column -> FlatVector.of(
                            types.get(column),
                            part.stream().map(row -> row.get(column)).toList()));
            splits.add(Source.of(List.of(new Batch(part.size(), vectors)).iterator()));
        }
        return table(types, Source.of(splits.iterator()));
    }

    /** A table that can be read once, and that applies every hint it is given. */
    TableScan table(List<Type> types, Source<Source<Batch>> splits) {
        return TableScan.of(new OneReadTable(types, context -> splits), columns);
    }

    @Override
    public void close() {
        memory.close();
        runtime.release();
    }
}
