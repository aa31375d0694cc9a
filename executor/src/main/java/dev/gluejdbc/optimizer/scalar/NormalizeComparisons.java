package dev.gluejdbc.optimizer.scalar;

import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.InList;
import dev.gluejdbc.expression.IsNull;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.Not;
import java.util.Optional;

/**
 * Gives comparisons the one form that scans, estimates and later rules look for.
 *
 * <pre>
 * 1 &lt; x                        =>  x > 1
 * x IN (1)                     =>  x = 1
 * x IS NOT DISTINCT FROM NULL  =>  x IS NULL
 * b = FALSE                    =>  NOT b</pre>
 */
final class NormalizeComparisons implements ScalarRule {
    @Override
    public Optional<Expression> apply(Expression expression) {
        if (expression instanceof InList in && in.candidates().size() == 1) {
            return Optional.of(new Comparison(
                    Comparison.Operator.EQUAL, in.input(), in.candidates().get(0)));
        }
        if (!(expression instanceof Comparison comparison)) {
            return Optional.empty();
        }
        Expression left = comparison.left();
        if (!(comparison.right() instanceof Literal literal)) {
            return left instanceof Literal ? Optional.of(comparison.flipped()) : Optional.empty();
        }
        Comparison.Operator operator = comparison.operator();
        if (literal.isNull() && operator.isNullSafe()) {
            return Optional.of(operator.holds(0) ? new IsNull(left) : new Not(new IsNull(left)));
        }
        boolean testsEquality = operator == Comparison.Operator.EQUAL || operator == Comparison.Operator.NOT_EQUAL;
        if (testsEquality && (literal.equals(Literal.TRUE) || literal.equals(Literal.FALSE))) {
            return Optional.of(operator.holds(0) == literal.equals(Literal.TRUE) ? left : new Not(left));
        }
        return Optional.empty();
    }
}
