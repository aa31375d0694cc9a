package dev.gluejdbc.optimizer.scalar;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.optimizer.tree.Plans;
import dev.gluejdbc.plan.Plan;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** Applies the scalar rules until none has anything left to do. */
public final class Simplifier {
    private final List<ScalarRule> rules;

    /** The zone is the one with which the statement's casts were bound. */
    public Simplifier(ZoneId zone) {
        rules = List.of(
                new FoldConstants(),
                new SimplifyLogic(),
                new PushNegation(),
                new SimplifyConditionals(),
                new NormalizeComparisons(),
                new UnwrapWideningCast(zone),
                new UnwrapTruncation(),
                new FactorDisjunction(),
                new GatherInList());
    }

    public Plan simplify(Plan plan) {
        return Plans.bottomUp(plan, node -> Plans.mapExpressions(node, this::simplify));
    }

    public Expression simplify(Expression expression) {
        if (expression instanceof Column || expression instanceof Literal) {
            return expression;
        }
        Expression node = expression.mapChildren(this::simplify);
        for (ScalarRule rule : rules) {
            Optional<Expression> rewritten = rule.apply(node);
            if (rewritten.isPresent()) {
                return simplify(rewritten.get());
            }
        }
        return node;
    }
}
