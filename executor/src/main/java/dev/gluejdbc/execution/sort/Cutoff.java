package dev.gluejdbc.execution.sort;

import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.spi.Condition;
import dev.gluejdbc.spi.ValueRange;
import dev.gluejdbc.type.ValueOrder;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Gatherer;
import dev.gluejdbc.vector.LongVector;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a top-N tells the scans that feed it: a value of the first key that enough rows have reached, so that no row after it
 * can be among the first. Rows that equal it still can.
 */
public final class Cutoff {
    private final SortKey key;

    /** One row, or null until there are enough. */
    private volatile @Nullable FlatVector last;

    public Cutoff(SortKey key) {
        this.key = key;
    }

    public boolean isDescending() {
        return key.descending();
    }

    synchronized void tighten(FlatVector values, int row) {
        FlatVector known = last;
        if (known == null || compare(values, row, known) < 0) {
            last = FlatVector.of(key.column().type(), Collections.singletonList(values.get(row)));
        }
    }

    /** The hint for a scan that has the key as this field. */
    public Condition on(int field) {
        return new Reached(field);
    }

    private int compare(FlatVector values, int row, FlatVector bound) {
        if (values.isNull(row) || bound.isNull(0)) {
            int order = Boolean.compare(values.isNull(row), bound.isNull(0));
            return key.nullsFirst() ? -order : order;
        }
        return key.descending() ? bound.compare(0, values, row) : values.compare(row, bound, 0);
    }

    private boolean mayReach(ValueRange range) {
        FlatVector bound = last;
        if (bound == null || (key.nullsFirst() && range.mayHaveNulls())) {
            return true;
        }
        Object value = bound.get(0);
        if (value == null) {
            return !key.nullsFirst();
        }
        Object best = key.descending() ? range.max() : range.min();
        return range.mayHaveValues()
                && (best == null
                        || (key.descending() ? ValueOrder.compare(best, value) : ValueOrder.compare(value, best)) >= 0);
    }

    private int select(FlatVector values, int count, int[] selected) {
        FlatVector bound = last;
        int kept = 0;
        if (values instanceof LongVector longs
                && values.nulls() == null
                && bound != null
                && bound.get(0) instanceof Long value) {
            long low = key.descending() ? value : Long.MIN_VALUE;
            long high = key.descending() ? Long.MAX_VALUE : value;
            long[] numbers = longs.values();
            for (int row = 0; row < count; row++) {
                if (numbers[row] >= low && numbers[row] <= high) {
                    selected[kept++] = row;
                }
            }
            return kept;
        }
        for (int row = 0; row < count; row++) {
            if (bound == null || compare(values, row, bound) <= 0) {
                selected[kept++] = row;
            }
        }
        return kept;
    }

    private final class Reached implements Condition {
        private final int field;

        Reached(int field) {
            this.field = field;
        }

        @Override
        public List<Integer> columns() {
            return List.of(field);
        }

        @Override
        public boolean canFail() {
            return false;
        }

        @Override
        public boolean tightens() {
            return true;
        }

        @Override
        public boolean mayMatch(IntFunction<ValueRange> ranges) {
            return mayReach(ranges.apply(field));
        }

        @Override
        public Selector newSelector() {
            Gatherer gatherer = new Gatherer(key.column().type());
            return (batch, selected) -> select(gatherer.flatten(batch.column(0), batch.size()), batch.size(), selected);
        }

        @Override
        public Optional<Expression> expression() {
            return Optional.empty();
        }
    }
}
