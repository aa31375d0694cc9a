package dev.gluejdbc.optimizer.scalar;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Call;
import dev.gluejdbc.expression.Cast;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.Or;
import dev.gluejdbc.type.Dates;
import dev.gluejdbc.type.SimpleType;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Turns a test of a value's day or year into a range of the value, which statistics can answer.
 *
 * <pre>
 * CAST(t AS DATE) &lt;= DATE '2020-01-01'  =>  t &lt; TIMESTAMP '2020-01-02 00:00'
 * year(d) = 2020                         =>  d >= DATE '2020-01-01' AND d &lt; DATE '2021-01-01'</pre>
 *
 * An infinite date has no year, and a range would make FALSE of that NULL. So the second is only {@linkplain #inFilter
 * for filters}.
 */
final class UnwrapTruncation implements ScalarRule {
    /** Within these, the bounds fit a timestamp. */
    private static final long MAX_YEAR = 9999;

    private static final long MAX_DAYS = MAX_YEAR * 366;

    @Override
    public Optional<Expression> apply(Expression expression) {
        if (!(expression instanceof Comparison comparison
                && comparison.right() instanceof Literal literal
                && literal.value() instanceof Long value)) {
            return Optional.empty();
        }
        if (comparison.left() instanceof Cast cast
                && cast.type() == SimpleType.DATE
                && cast.input() instanceof Column column
                && column.type() == SimpleType.TIMESTAMP
                && value >= -MAX_DAYS
                && value <= MAX_DAYS) {
            return range(comparison.operator(), column, value, value + 1);
        }
        return Optional.empty();
    }

    /** A predicate that is true of the same rows. */
    static Expression inFilter(Expression predicate) {
        if (predicate instanceof And || predicate instanceof Or) {
            return predicate.mapChildren(UnwrapTruncation::inFilter);
        }
        if (predicate instanceof Comparison comparison
                && comparison.left() instanceof Call call
                && call.function().name().equals("year")
                && call.arguments().get(0) instanceof Column column
                && (column.type() == SimpleType.DATE || column.type() == SimpleType.TIMESTAMP)
                && comparison.right() instanceof Literal literal
                && literal.value() instanceof Long year
                && year >= 1
                && year <= MAX_YEAR) {
            // A range that is open at one end takes in an infinity, which the test itself must still refuse.
            boolean isClosed = comparison.operator() == Comparison.Operator.EQUAL;
            return range(comparison.operator(), column, Dates.of(year, 1, 1), Dates.of(year + 1, 1, 1))
                    .map(range -> isClosed ? range : And.of(List.of(range, predicate)))
                    .orElse(predicate);
        }
        return predicate;
    }

    private static Optional<Expression> range(Comparison.Operator operator, Column column, long firstDay, long endDay) {
        return switch (operator) {
            case LESS, GREATER_OR_EQUAL -> Optional.of(compare(operator, column, firstDay));
            case LESS_OR_EQUAL -> Optional.of(compare(Comparison.Operator.LESS, column, endDay));
            case GREATER -> Optional.of(compare(Comparison.Operator.GREATER_OR_EQUAL, column, endDay));
            case EQUAL ->
                Optional.of(And.of(List.of(
                        compare(Comparison.Operator.GREATER_OR_EQUAL, column, firstDay),
                        compare(Comparison.Operator.LESS, column, endDay))));
            case NOT_EQUAL, DISTINCT, NOT_DISTINCT -> Optional.empty();
        };
    }

    private static Expression compare(Comparison.Operator operator, Column column, long day) {
        long bound = column.type() == SimpleType.DATE ? day : TimeUnit.DAYS.toMicros(day);
        return new Comparison(operator, column, new Literal(column.type(), bound));
    }
}
