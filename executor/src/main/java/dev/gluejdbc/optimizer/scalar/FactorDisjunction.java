package dev.gluejdbc.optimizer.scalar;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Or;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Takes out of an OR what all its branches require, which is often a join's key.
 *
 * <pre>(k AND a) OR (k AND b)  =>  k AND (a OR b)</pre>
 */
final class FactorDisjunction implements ScalarRule {
    @Override
    public Optional<Expression> apply(Expression expression) {
        if (!(expression instanceof Or or) || or.isVolatile()) {
            return Optional.empty();
        }
        List<List<Expression>> branches = or.terms().stream().map(And::termsOf).toList();
        Set<Expression> inAll = new HashSet<>(branches.get(0));
        for (int index = 1; index < branches.size() && !inAll.isEmpty(); index++) {
            inAll = branches.get(index).stream().filter(inAll::contains).collect(Collectors.toSet());
        }
        Set<Expression> common = new LinkedHashSet<>();
        List<Expression> first = branches.get(0);
        for (int index = 0; index < first.size(); index++) {
            Expression term = first.get(index);
            // With nothing left before it in the first branch, a term that can fail saw the same rows already.
            boolean mayLead = common.size() == index || !term.canFail();
            if (mayLead && inAll.contains(term)) {
                common.add(term);
            }
        }
        if (common.isEmpty()) {
            return Optional.empty();
        }
        List<Expression> rests = branches.stream()
                .map(branch -> And.of(
                        branch.stream().filter(term -> !common.contains(term)).toList()))
                .toList();
        return Optional.of(And.of(List.of(And.of(common), Or.of(rests))));
    }
}
