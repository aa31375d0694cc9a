package dev.gluejdbc.binder;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.expression.Call;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.grammar.Position;

/** Guards the places that put one expression into a tree more than once: aliases, BETWEEN, NULLIF and CASE x WHEN. */
final class Repetition {
    /** Repetition within repetition doubles a tree at each level. */
    private static final int MAX_NODES = 100_000;

    private Repetition() {}

    /** An expression that is safe to repeat: if its value could change between uses, a column that holds it. */
    static Expression prepare(Expression expression, Scope scope, Position position) {
        if (scope.environment().effort().partsOf(expression) > MAX_NODES
                && expression instanceof Call call
                && call.arguments().stream().allMatch(Literal.class::isInstance)
                && !call.isVolatile()) {
            // A long list of constants is one part once it is computed.
            return Evaluator.constant(call);
        }
        if (!checkSize(expression, scope, position).isVolatile()) {
            return expression;
        }
        Column value = scope.environment().columns().create("value", expression.type());
        return scope.block().deferred().addComputed(value, expression);
    }

    static Expression checkSize(Expression expression, Scope scope, Position position) {
        if (scope.environment().effort().partsOf(expression) > MAX_NODES) {
            throw Errors.at(
                    position,
                    SqlState.LIMIT_EXCEEDED,
                    "This repeats an expression of more than %d parts. Compute it in a subquery.".formatted(MAX_NODES));
        }
        return expression;
    }
}
