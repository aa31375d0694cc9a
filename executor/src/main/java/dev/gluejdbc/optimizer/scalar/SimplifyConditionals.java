package dev.gluejdbc.optimizer.scalar;

import dev.gluejdbc.expression.Case;
import dev.gluejdbc.expression.Coalesce;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Drops the parts of CASE and COALESCE that no row reaches.
 *
 * <pre>
 * CASE WHEN FALSE THEN a WHEN TRUE THEN b ELSE c END  =>  b
 * COALESCE(NULL, a, 1, b)                             =>  COALESCE(a, 1)</pre>
 */
final class SimplifyConditionals implements ScalarRule {
    @Override
    public Optional<Expression> apply(Expression expression) {
        if (expression instanceof Case choice
                && choice.branches().stream().anyMatch(branch -> branch.condition() instanceof Literal)) {
            return Optional.of(reachable(choice));
        }
        if (expression instanceof Coalesce coalesce) {
            List<Expression> inputs = reachable(coalesce);
            if (inputs.size() <= 1) {
                return Optional.of(inputs.isEmpty() ? Literal.nullOf(coalesce.type()) : inputs.get(0));
            }
            if (inputs.size() < coalesce.inputs().size()) {
                return Optional.of(new Coalesce(inputs));
            }
        }
        return Optional.empty();
    }

    private static Expression reachable(Case choice) {
        List<Case.Branch> branches = new ArrayList<>();
        Expression otherwise = choice.otherwise();
        for (Case.Branch branch : choice.branches()) {
            if (branch.condition().equals(Literal.TRUE)) {
                otherwise = branch.result();
                break;
            }
            if (!(branch.condition() instanceof Literal)) {
                branches.add(branch);
            }
        }
        return branches.isEmpty() ? otherwise : new Case(branches, otherwise);
    }

    private static List<Expression> reachable(Coalesce coalesce) {
        List<Expression> inputs = new ArrayList<>();
        for (Expression input : coalesce.inputs()) {
            if (!(input instanceof Literal literal)) {
                inputs.add(input);
            } else if (!literal.isNull()) {
                inputs.add(input);
                break;
            }
        }
        return inputs;
    }
}
