package dev.gluejdbc.evaluation;

import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares longs with a constant, the commonest filter, as one test for membership in a range. */
final class LongRangeEvaluator extends Evaluator {
    private final Evaluator input;
    private final long low;
    private final long high;
    /** 1 if the test is true inside the range, and 0 if outside. */
    private final long whenInside;

    private final LongVector result;

    LongRangeEvaluator(Comparison comparison, Evaluator input, EvaluatorBuffers buffers) {
        result = buffers.truths();
        this.input = input;
        long bound = (Long) Objects.requireNonNull(((Literal) comparison.right()).value());
        // A strict comparison is the negation of an inclusive one, which spares the bound an adjustment that may
        // overflow.
        boolean inclusive = comparison.operator().holds(0);
        Comparison.Operator operator =
                inclusive ? comparison.operator() : comparison.operator().negated();
        low = operator.holds(-1) ? Long.MIN_VALUE : bound;
        high = operator.holds(1) ? Long.MAX_VALUE : bound;
        whenInside = inclusive ? 1 : 0;
    }

    static boolean matches(Comparison comparison) {
        return !comparison.operator().isNullSafe()
                && comparison.right() instanceof Literal literal
                && literal.value() instanceof Long;
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        LongVector operand = (LongVector) input.flat(batch, rows, count);
        result.reset(count);
        result.addNulls(operand, count);
        long[] from = operand.values();
        long[] to = result.values();

        for (int row = 0; row < count; row++) {
            to[row] = (ComparisonEvaluator.isLess(from[row], low) | ComparisonEvaluator.isLess(high, from[row]))
                    ^ whenInside;
        }
        return result;
    }
}
