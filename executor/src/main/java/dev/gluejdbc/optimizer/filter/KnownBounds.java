package dev.gluejdbc.optimizer.filter;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.InList;
import dev.gluejdbc.optimizer.tree.Terms;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.Filter;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.TableScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Carries what one side of a join says of its key over to the other side.
 *
 * <pre>a.k = b.k AND a.k > 5  =>  also b.k > 5</pre>
 */
final class KnownBounds {
    /** A longer list is not copied to each table. The keys that the join finds prune those tables instead. */
    private static final int MAX_CANDIDATES = 10_000;

    /** For each column that is equated with others, all that have its value. */
    private final Map<Column, List<Column>> equal = new HashMap<>();

    private final Map<Column, List<Expression>> bounds = new HashMap<>();

    KnownBounds(Plan plan) {
        visit(plan);
    }

    /** The comparisons with constants that {@code key} satisfies in every row of the plan, said of {@code target}. */
    List<Expression> transfer(Column key, Column target) {
        return equal.getOrDefault(key, List.of(key)).stream()
                .flatMap(column -> bounds.getOrDefault(column, List.of()).stream()
                        .map(bound -> bound.substitute(Map.of(column, target))))
                .distinct()
                .toList();
    }

    private void visit(Plan plan) {
        if (plan instanceof TableScan scan) {
            learn(scan.filters());
        } else if (plan instanceof Filter filter) {
            learn(And.termsOf(filter.predicate()));
            visit(filter.input());
        } else if (plan instanceof Join join && join.kind() == Join.Kind.INNER) {
            learn(And.termsOf(join.condition()));
            visit(join.left());
            visit(join.right());
        } else if (plan instanceof Join join && join.kind() != Join.Kind.FULL) {
            visit(join.left());
        } else if (plan instanceof Project
                || (plan instanceof Aggregate aggregate && !aggregate.groups().isEmpty())) {
            visit(plan.inputs().get(0));
        }
    }

    private void learn(List<Expression> terms) {
        for (Expression term : terms) {
            List<Column> pair = Terms.equatedColumns(term);
            if (!pair.isEmpty()) {
                equate(equalTo(pair.get(0)), equalTo(pair.get(1)));
            } else if (!(term instanceof InList in && in.candidates().size() > MAX_CANDIDATES)
                    && Terms.comparesColumnWithConstants(term)) {
                bounds.computeIfAbsent((Column) term.children().get(0), column -> new ArrayList<>())
                        .add(term);
            }
        }
    }

    private List<Column> equalTo(Column column) {
        return equal.computeIfAbsent(column, alone -> new ArrayList<>(List.of(alone)));
    }

    private void equate(List<Column> first, List<Column> second) {
        if (first.size() < second.size()) {
            equate(second, first);
        } else if (!first.get(0).equals(second.get(0))) {
            first.addAll(second);
            second.forEach(column -> equal.put(column, first));
        }
    }
}
