package dev.gluejdbc.remote.sql;

import dev.gluejdbc.expression.Call;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.kernel.AggregateFunction;
import dev.gluejdbc.optimizer.tree.Terms;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.Expand;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.SharedScan;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.plan.UnionAll;
import dev.gluejdbc.plan.Unnest;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.plan.With;
import dev.gluejdbc.trino.Untranslatable;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * Trino computes a named query anew for each reader. This finds the nodes that are so repeated, and refuses those on whose rows
 * the readers might disagree. {@link Ties} sees to the rest.
 */
final class Repeatability {
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/");

    private final Set<Plan> repeated = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Within a shared query, made by an aggregate in whose result the order of the rows may show, if only by rounding. */
    private final Set<Column> unsteady = new HashSet<>();

    private Repeatability() {}

    static Repeatability check(Plan plan) {
        Repeatability repeatability = new Repeatability();
        repeatability.visit(plan, false);
        return repeatability;
    }

    boolean isRepeated(Plan node) {
        return repeated.contains(node);
    }

    private void visit(Plan node, boolean isRepeated) {
        boolean asksTwice = node instanceof Join join && SubqueryWriter.asksTwice(join);
        if (node instanceof With with) {
            visit(with.definition(), true);
            visit(with.body(), isRepeated);
        } else if (node instanceof Join join) {
            visit(join.left(), isRepeated);
            visit(join.right(), isRepeated || asksTwice);
        } else {
            node.inputs().forEach(input -> visit(input, isRepeated));
        }
        if ((isRepeated || asksTwice) && Plans.expressionsOf(node).stream().anyMatch(Expression::isVolatile)) {
            throw refusal("a function that gives another value each time");
        }
        if (isRepeated) {
            repeated.add(node);
            if (node instanceof TableScan scan && SourceWriter.isForeign(scan)) {
                throw refusal("the rows of " + scan.table().description());
            }
        }
        if (!unsteady.isEmpty()) {
            Plans.expressionsOf(node).forEach(this::checkComparisons);
        }
        trace(node, isRepeated);
    }

    /** Two sums of the same doubles may differ in their last bits, and then a row no longer finds itself. */
    private void checkComparisons(Expression expression) {
        if (expression instanceof Comparison comparison
                && mayMeetItself(comparison)
                && Terms.readsAny(comparison.left(), unsteady)
                && Terms.readsAny(comparison.right(), unsteady)) {
            throw refusal(
                    "an aggregate that is compared with itself and may differ each time, as a sum of doubles does");
        }
        expression.children().forEach(this::checkComparisons);
    }

    /** An order between values that have been scaled or shifted, as in {@code total > mean * 1.2}, hangs on no last bit. */
    private static boolean mayMeetItself(Comparison comparison) {
        return comparison.operator().holds(-1) == comparison.operator().holds(1) || !scalesOrShifts(comparison);
    }

    private static boolean scalesOrShifts(Expression expression) {
        return (expression instanceof Call call
                        && ARITHMETIC.contains(call.function().name()))
                || expression.children().stream().anyMatch(Repeatability::scalesOrShifts);
    }

    private void trace(Plan node, boolean isRepeated) {
        if (node instanceof Aggregate aggregate) {
            for (Aggregate.Measure measure : aggregate.measures()) {
                if (isRepeated && measure.function().orderMatters()) {
                    unsteady.add(measure.column());
                }
                measure.arguments().forEach(argument -> inherit(measure.column(), argument));
            }
        } else if (node instanceof Window window) {
            for (Window.Item item : window.items()) {
                if (isRepeated
                        && item.call()
                                .aggregate()
                                .filter(AggregateFunction::orderMatters)
                                .isPresent()) {
                    unsteady.add(item.column());
                }
                item.call().arguments().forEach(argument -> inherit(item.column(), argument));
            }
        } else if (node instanceof Project project) {
            project.assignments().forEach(each -> inherit(each.column(), each.expression()));
        } else if (node instanceof Unnest unnest) {
            unnest.items().forEach(item -> inherit(item.element(), item.list()));
        } else if (node instanceof Expand expand) {
            expand.keys().forEach(key -> inherit(key.masked(), key.source()));
        } else if (node instanceof SharedScan scan) {
            Plans.zip(scan.output(), scan.sources()).forEach(this::inherit);
        } else if (node instanceof UnionAll union) {
            union.branches()
                    .forEach(branch ->
                            Plans.zip(union.output(), branch.columns()).forEach(this::inherit));
        }
    }

    private void inherit(Column column, Expression source) {
        if (Terms.readsAny(source, unsteady)) {
            unsteady.add(column);
        }
    }

    static Untranslatable refusal(String cause) {
        return new Untranslatable(
                "Trino would compute a subquery twice and might get other rows, since it has " + cause);
    }
}
