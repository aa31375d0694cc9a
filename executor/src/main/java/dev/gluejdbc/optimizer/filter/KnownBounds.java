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
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Carries what one side of a join says of its key over to the other side.
 *
 * <pre>a.k = b.k AND a.k > 5  =>  also b.k > 5</pre>
 */
final class KnownBounds {
    /** A longer list is not copied to each table. The keys that the join finds prune those tables instead. */
    private static final int MAX_CANDIDATES = 10_000;

    /** The columns that have the key's value. */
    private final Set<Column> equal = new HashSet<>();

    private final Set<Expression> bounds = new LinkedHashSet<>();
    private final Column target;

    private KnownBounds(Column key, Column target) {
        this.target = target;
        equal.add(key);
    }

    /** The comparisons with constants that {@code key} satisfies in every row of the plan, said of {@code target}. */
    static Set<Expression> transfer(Plan plan, Column key, Column target) {
        KnownBounds known = new KnownBounds(key, target);
        known.visit(plan);
        return known.bounds;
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
            if (pair.stream().anyMatch(equal::contains)) {
                equal.addAll(pair);
            }
        }
        for (Expression term : terms) {
            if (!(term instanceof InList in && in.candidates().size() > MAX_CANDIDATES)
                    && Terms.comparesColumnWithConstants(term)
                    && term.children().get(0) instanceof Column column
                    && equal.contains(column)) {
                bounds.add(term.substitute(Map.of(column, target)));
            }
        }
    }
}
