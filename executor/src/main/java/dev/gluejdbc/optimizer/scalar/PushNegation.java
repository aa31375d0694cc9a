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
        boolean moves =
                input instanceof Not || input instanceof Comparison || input instanceof And || input instanceof Or;
        return moves ? Optional.of(negated(input)) : Optional.empty();
    }

    /** All the way at once, since the result of each step would be simplified anew. */
    private static Expression negated(Expression input) {
        if (input instanceof Not inner) {
            return inner.input();
        }
        if (input instanceof Comparison comparison) {
            return new Comparison(comparison.operator().negated(), comparison.left(), comparison.right());
        }
        if (input instanceof And || input instanceof Or) {
            List<Expression> terms =
                    input.children().stream().map(PushNegation::negated).toList();
            return input instanceof And ? Or.of(terms) : And.of(terms);
        }
        return new Not(input);
    }
}
