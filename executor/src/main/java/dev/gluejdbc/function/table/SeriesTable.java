package dev.gluejdbc.function.table;

import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Condition;
import dev.gluejdbc.spi.Estimate;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.Scan;
import dev.gluejdbc.spi.ScanRequest;
import dev.gluejdbc.spi.Scannable;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.vector.Batch;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;

/** A series as a table of one column. */
record SeriesTable(Field field, Series series) implements Scannable {
    @Override
    public String description() {
        return field.name();
    }

    @Override
    public List<Field> fields() {
        return List.of(field);
    }

    @Override
    public Scan scan(ScanRequest request, QueryContext context) {
        return new Scan() {
            @Override
            public boolean appliesConditions() {
                return request.conditions().isEmpty();
            }

            @Override
            public Map<String, String> explain() {
                return Map.of();
            }

            @Override
            public CompletableFuture<Estimate> estimate(boolean maySample) {
                double rows = series.estimatedRows();
                Estimate.ColumnEstimate column = new Estimate.ColumnEstimate(series.range(), OptionalDouble.of(rows));
                return CompletableFuture.completedFuture(new Estimate(rows, Map.of(0, column), List.of()));
            }

            @Override
            public Source<Source<Batch>> splits(List<Condition> hints) {
                return series.splits(!request.columns().isEmpty());
            }
        };
    }
}
