package dev.gluejdbc.optimizer.scalar;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Not;
import dev.gluejdbc.expression.Or;
import java.util.List;
import java.util.Optional;

/**
 * Moves NOT inwards, which uncovers comparisons and conjunctions. NaN has a place in SQL's order, so this holds for
 * doubles too.
 *
 * <pre>NOT (a &lt; b OR NOT c)  =>  a >= b AND c</pre>
 */
final class PushNegation implements ScalarRule {
    @Override
    public Optional<Expression> apply(Expression expression) {
        if (!(expression instanceof Not not)) {
            return Optional.empty();
        }
        Expression input = not.input();
        if (input instanceof Not inner) {
            return Optional.of(inner.input());
        }
        if (input instanceof Comparison comparison) {
            return Optional.of(new Comparison(comparison.operator().negated(), comparison.left(), comparison.right()));
        }
        if (input instanceof And || input instanceof Or) {
            List<Not> negated = input.children().stream().map(Not::new).toList();
            return Optional.of(input instanceof And ? Or.of(negated) : And.of(negated));
        }
        return Optional.empty();
    }
}
