package dev.gluejdbc.optimizer.rule;

import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.optimizer.tree.Uniqueness;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import java.util.Optional;

/**
 * Drops the checks for a second partner and for none where the right side cannot have them, which frees the join to
 * move and to build on either side.
 *
 * <pre>
 * SingleJoin(on k = g) with Aggregate by g   =>  LeftJoin
 * LeftJoin(on TRUE) with exactly one row     =>  InnerJoin</pre>
 */
public final class RelaxScalarJoin implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Join join)) {
            return Optional.empty();
        }
        if (join.kind() == Join.Kind.SINGLE && Uniqueness.hasAtMostOnePartner(join)) {
            return Optional.of(new Join(Join.Kind.LEFT, join.left(), join.right(), join.condition()));
        }
        if (join.kind() == Join.Kind.LEFT
                && join.condition().equals(Literal.TRUE)
                && Uniqueness.hasExactlyOneRow(join.right())) {
            return Optional.of(new Join(Join.Kind.INNER, join.left(), join.right(), Literal.TRUE));
        }
        return Optional.empty();
    }
}
