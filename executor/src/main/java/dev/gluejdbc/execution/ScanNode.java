package dev.gluejdbc.execution;

import dev.gluejdbc.execution.hash.KeySet;
import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.ColumnList;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.runtime.Optimization;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Condition;
import dev.gluejdbc.spi.Scan;
import dev.gluejdbc.spi.ValueRange;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Gatherer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;

/** Reads a table, and tells it what the joins above have learnt. */
final class ScanNode implements Node {
    private final List<Column> tableColumns;
    private final List<Column> layout;
    private final Scan scan;

    ScanNode(TableScan plan, List<Column> layout, Map<Integer, Type> usedParts, QueryContext context) {
        this.tableColumns = ColumnList.of(plan.columns());
        this.layout = ColumnList.of(layout);
        TableScan narrowed = new TableScan(plan.table(), plan.columns(), layout, plan.filters(), plan.limit());
        this.scan = plan.table().scan(narrowed.request(usedParts), context);
    }

    ScanNode prepared(Optional<Gauge> gauge) {
        scan.prepare();
        gauge.ifPresent(own -> own.reads(scan));
        return this;
    }

    boolean appliesFilters() {
        return scan.appliesConditions();
    }

    @Override
    public List<Column> layout() {
        return layout;
    }

    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        List<Hint> heeded = Optimization.JOIN_FILTER_PUSHDOWN.isOn(scheduler.context()) ? hints : List.of();
        List<Condition> conditions = heeded.stream()
                .distinct()
                .<Condition>map(hint -> new KeyCondition(
                        tableColumns.indexOf(hint.column()), hint.column().type(), hint.keys()))
                .toList();
        return scheduler.run(
                downstream.sink().takesAll() ? scan.allSplits(conditions) : scan.splits(conditions), downstream);
    }

    private record KeyCondition(int field, Type type, KeySet keys) implements Condition {
        @Override
        public List<Integer> columns() {
            return List.of(field);
        }

        @Override
        public boolean canFail() {
            return false;
        }

        @Override
        public boolean mayMatch(IntFunction<ValueRange> ranges) {
            return keys.mayOverlap(ranges.apply(field));
        }

        @Override
        public Selector newSelector() {
            Gatherer gatherer = new Gatherer(type);
            return (batch, selected) ->
                    keys.select(gatherer.flatten(batch.column(0), batch.size()), batch.size(), selected);
        }

        @Override
        public Optional<Expression> expression() {
            return Optional.empty();
        }
    }
}
