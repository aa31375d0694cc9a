package dev.gluejdbc.optimizer.scalar;

import dev.gluejdbc.expression.Expression;
import java.util.Optional;

/** One rewrite of an expression whose children are already simple. */
interface ScalarRule {
    /** Empty if the rule has nothing to do here. */
    Optional<Expression> apply(Expression expression);
}
