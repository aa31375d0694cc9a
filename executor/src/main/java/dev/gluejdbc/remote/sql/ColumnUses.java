package dev.gluejdbc.remote.sql;

import dev.gluejdbc.expression.Call;
import dev.gluejdbc.expression.Coalesce;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.plan.GroupLimit;
import dev.gluejdbc.plan.Limit;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.plan.TopN;
import dev.gluejdbc.plan.Window;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Finds how much of each column can show in a query's result. */
final class ColumnUses {
    enum Use {
        /** It only tells the groups of a {@link GroupLimit} apart. */
        IDENTITY,
        /** It is a list, and the order of its elements does not show. */
        BAG,
        VALUE
    }

    /** Their results do not depend on the order within their first argument. */
    private static final Set<String> BLIND_TO_ORDER =
            Set.of("list_sort", "list_reverse_sort", "length", "array_length", "cardinality", "list_contains");

    private final Map<Column, Use> uses = new HashMap<>();
    private final IdentityHashMap<Plan, List<Column>> needs = new IdentityHashMap<>();

    ColumnUses(Query query) {
        query.columns().forEach(column -> note(column, Use.VALUE));
        visit(query.plan());
    }

    boolean isOnly(Use use, Column column) {
        return uses.get(column) == use;
    }

    /** The columns of a limit's or a window's input that it reads, or a node above it does. */
    List<Column> neededAt(Plan node) {
        return Objects.requireNonNull(needs.get(node));
    }

    /** Readers come before makers, and so the body of a With before its definition. */
    private void visit(Plan node) {
        if (node instanceof GroupLimit limit) {
            limit.groups().forEach(group -> note(group, Use.IDENTITY));
            limit.keys().forEach(key -> note(key.column(), Use.VALUE));
        } else if (node instanceof Project project) {
            Plans.computedBy(project).forEach(assignment -> note(assignment.expression(), Use.VALUE));
        } else {
            Plans.expressionsOf(node).forEach(expression -> note(expression, Use.VALUE));
            Plans.columnsNamedBy(node).forEach(column -> note(column, Use.VALUE));
        }
        List<Plan> inputs = node.inputs();
        if (node instanceof Limit || node instanceof TopN || node instanceof GroupLimit || node instanceof Window) {
            needs.put(
                    node,
                    inputs.get(0).output().stream().filter(uses::containsKey).toList());
        }
        for (int index = inputs.size() - 1; index >= 0; index--) {
            visit(inputs.get(index));
        }
    }

    private void note(Expression expression, Use use) {
        if (expression instanceof Column column) {
            uses.merge(column, use, (earlier, later) -> earlier == later ? earlier : Use.VALUE);
        }
        List<Expression> operands = expression.children();
        for (int index = 0; index < operands.size(); index++) {
            note(operands.get(index), index == 0 && hidesOrder(expression, use) ? Use.BAG : Use.VALUE);
        }
    }

    private static boolean hidesOrder(Expression expression, Use use) {
        if (expression instanceof Call call) {
            String name = call.function().name();
            return BLIND_TO_ORDER.contains(name) || (use == Use.BAG && name.equals("list_distinct"));
        }
        return use == Use.BAG && expression instanceof Coalesce;
    }
}
