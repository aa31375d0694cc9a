package dev.gluejdbc.evaluation;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.spi.Condition;
import dev.gluejdbc.spi.ValueRange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A term of a WHERE clause, as a scan sees it. */
public final class ExpressionCondition implements Condition {
    private final Expression predicate;
    private final List<Column> layout;

    /** The predicate reads some of {@code tableColumns}, which stand for the table's fields in order. */
    public ExpressionCondition(Expression predicate, List<Column> tableColumns) {
        Map<Column, Column> byField = new HashMap<>();
        for (Column column : predicate.columns()) {
            byField.put(column, new Column(tableColumns.indexOf(column), column.name(), column.type()));
        }
        this.predicate = predicate.substitute(byField);
        this.layout = List.copyOf(this.predicate.columns());
    }

    @Override
    public List<Integer> columns() {
        return layout.stream().map(Column::id).toList();
    }

    @Override
    public boolean canFail() {
        return predicate.canFail();
    }

    @Override
    public boolean mayMatch(IntFunction<ValueRange> ranges) {
        return new RangeAnalysis(ranges).mayBeTrue(predicate);
    }

    @Override
    public Selector newSelector() {
        Evaluator evaluator = Evaluator.of(predicate, layout);
        return (batch, selected) -> evaluator.select(batch, null, batch.size(), selected);
    }

    @Override
    public Optional<Expression> expression() {
        return Optional.of(predicate);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ExpressionCondition condition && predicate.equals(condition.predicate);
    }

    @Override
    public int hashCode() {
        return predicate.hashCode();
    }
}
