package dev.gluejdbc.optimizer.scalar;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.Or;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Flattens AND and OR, and drops the terms that say nothing.
 *
 * <pre>
 * a AND (TRUE AND b) AND a  =>  a AND b
 * a OR TRUE                 =>  TRUE</pre>
 */
final class SimplifyLogic implements ScalarRule {
    @Override
    public Optional<Expression> apply(Expression expression) {
        if (expression instanceof And) {
            return simplify(expression, And.termsOf(expression), Literal.FALSE, And::of);
        }
        if (expression instanceof Or) {
            return simplify(expression, Or.termsOf(expression), Literal.TRUE, Or::of);
        }
        return Optional.empty();
    }

    private static Optional<Expression> simplify(
            Expression original,
            List<Expression> terms,
            Literal decisive,
            Function<List<Expression>, Expression> combine) {
        if (terms.contains(decisive)) {
            return Optional.of(decisive);
        }
        Set<Expression> seen = new HashSet<>();
        Expression simple = combine.apply(terms.stream()
                .filter(term -> term.isVolatile() || seen.add(term))
                .toList());
        return simple.equals(original) ? Optional.empty() : Optional.of(simple);
    }
}
