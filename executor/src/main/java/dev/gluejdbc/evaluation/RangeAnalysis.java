package dev.gluejdbc.evaluation;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.InList;
import dev.gluejdbc.expression.IsNull;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.Not;
import dev.gluejdbc.expression.Or;
import dev.gluejdbc.spi.ValueRange;
import dev.gluejdbc.type.ValueOrder;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Decides from statistics whether a predicate can be true of any row. When in doubt, it can. */
final class RangeAnalysis {
    private final IntFunction<ValueRange> ranges;

    /** Looks ranges up by column id. */
    RangeAnalysis(IntFunction<ValueRange> ranges) {
        this.ranges = ranges;
    }

    boolean mayBeTrue(Expression predicate) {
        if (predicate instanceof And and) {
            return and.terms().stream().allMatch(this::mayBeTrue);
        }
        if (predicate instanceof Or or) {
            return or.terms().stream().anyMatch(this::mayBeTrue);
        }
        if (predicate instanceof Comparison comparison && !comparison.operator().isNullSafe()) {
            return mayHold(comparison.operator(), rangeOf(comparison.left()), rangeOf(comparison.right()));
        }
        if (predicate instanceof InList in) {
            ValueRange input = rangeOf(in.input());
            if (in.candidates().areConstant()) {
                return input.mayHaveValues() && in.candidates().asSet().overlaps(input.min(), input.max());
            }
            return in.candidates().stream()
                    .anyMatch(candidate -> mayHold(Comparison.Operator.EQUAL, input, rangeOf(candidate)));
        }
        if (predicate instanceof IsNull isNull) {
            return rangeOf(isNull.input()).mayHaveNulls();
        }
        if (predicate instanceof Not not) {
            return not.input() instanceof IsNull isNull
                    ? rangeOf(isNull.input()).mayHaveValues()
                    : rangeOf(not.input()).mayOverlap(0L, 0L);
        }
        return rangeOf(predicate).mayOverlap(1L, 1L);
    }

    private ValueRange rangeOf(Expression expression) {
        if (expression instanceof Column column) {
            return ranges.apply(column.id());
        }
        return expression instanceof Literal literal ? ValueRange.of(literal.value()) : ValueRange.UNKNOWN;
    }

    private static boolean mayHold(Comparison.Operator operator, ValueRange left, ValueRange right) {
        if (!left.mayHaveValues() || !right.mayHaveValues()) {
            return false;
        }
        int leftFromBelow = compareBounds(left.min(), right.max());
        int rightFromBelow = compareBounds(right.min(), left.max());
        return (operator.holds(-1) && leftFromBelow < 0)
                || (operator.holds(1) && rightFromBelow < 0)
                || (operator.holds(0) && leftFromBelow <= 0 && rightFromBelow <= 0);
    }

    /** An unknown lower bound is below anything, and an unknown upper bound above. */
    private static int compareBounds(@Nullable Object min, @Nullable Object max) {
        return min == null || max == null ? -1 : ValueOrder.compare(min, max);
    }
}
