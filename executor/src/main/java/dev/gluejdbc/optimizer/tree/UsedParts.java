package dev.gluejdbc.optimizer.tree;

import dev.gluejdbc.expression.Call;
import dev.gluejdbc.expression.Case;
import dev.gluejdbc.expression.Coalesce;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.IsNull;
import dev.gluejdbc.expression.Member;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.plan.SharedScan;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.plan.UnionAll;
import dev.gluejdbc.plan.Unnest;
import dev.gluejdbc.spi.ScanRequest;
import dev.gluejdbc.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Finds which members of its structs a query reads, so that a scan can leave the others out. What is wanted of each result
 * is traced back to the columns it comes from. Any use that is not known to read less reads all.
 *
 * <pre>SELECT x.price FROM t, unnest(t.items) AS u(x)  =>  of t.items, STRUCT(price)[]</pre>
 */
public final class UsedParts {
    /** Ids are unique and readers are visited before makers, so one map serves the whole plan. */
    private final Map<Column, List<Parts>> used = new HashMap<>();

    /** The query has been optimized. */
    public UsedParts(Query query) {
        query.columns().forEach(column -> read(column, Parts.ALL));
        visit(query.plan());
    }

    /** As {@link ScanRequest#usedParts}, for one of the query's scans. */
    public Map<Integer, Type> of(TableScan scan) {
        Map<Integer, Type> types = new TreeMap<>();
        for (int field = 0; field < scan.columns().size(); field++) {
            Column column = scan.columns().get(field);
            Type cut = (used.containsKey(column) ? wanted(column) : Parts.ALL).cut(column.type());
            if (!cut.equals(column.type())) {
                types.put(field, cut);
            }
        }
        return types;
    }

    private void visit(Plan plan) {
        if (plan instanceof Project project) {
            project.assignments().forEach(each -> read(each.expression(), wanted(each.column())));
        } else if (plan instanceof Unnest unnest) {
            unnest.items().forEach(item -> read(item.list(), Parts.of(0, wanted(item.element()))));
        } else if (plan instanceof UnionAll union) {
            union.branches().forEach(branch -> passOn(union.output(), branch.columns()));
        } else if (plan instanceof SharedScan scan) {
            passOn(scan.output(), scan.sources());
        } else if (plan instanceof TableScan scan) {
            scan.filters().forEach(filter -> read(filter, Parts.ALL));
        } else {
            Plans.expressionsOf(plan).forEach(expression -> read(expression, Parts.ALL));
            Plans.columnsNamedBy(plan).forEach(column -> read(column, Parts.ALL));
        }
        // Backwards, because the body of a With reads its definition.
        List<Plan> inputs = plan.inputs();
        for (int index = inputs.size() - 1; index >= 0; index--) {
            visit(inputs.get(index));
        }
    }

    private Parts wanted(Column column) {
        return Parts.union(used.getOrDefault(column, List.of()));
    }

    private void passOn(List<Column> copies, List<Column> sources) {
        Plans.zip(copies, sources).forEach((copy, source) -> read(source, wanted(copy)));
    }

    private void read(Expression expression, Parts parts) {
        if (expression instanceof Column column) {
            if (column.type().isNested()) {
                used.computeIfAbsent(column, unused -> new ArrayList<>()).add(parts);
            }
            return;
        }
        List<Expression> children = expression.children();
        for (int index = 0; index < children.size(); index++) {
            read(children.get(index), ofChild(expression, index, parts));
        }
    }

    /** What must be read of a child to give these parts of the expression. */
    private static Parts ofChild(Expression expression, int child, Parts parts) {
        if (expression instanceof Member member) {
            return Parts.of(member.index(), parts);
        }
        if (expression instanceof IsNull) {
            return Parts.SHAPE;
        }
        // The conditions of a CASE are booleans, which have no parts.
        if (expression instanceof Case || expression instanceof Coalesce) {
            return parts;
        }
        if (!(expression instanceof Call call) || child > 0) {
            return Parts.ALL;
        }
        return switch (call.function().name()) {
            case "length", "array_length", "cardinality", "map_keys", "map_contains" -> Parts.SHAPE;
            case "list_slice", "list_reverse", "map_entries" -> parts;
            case "list_extract" -> Parts.of(0, parts);
            case "map_extract_value" -> Parts.of(0, Parts.of(1, parts));
            case "map_values", "map_extract" -> Parts.of(0, Parts.of(1, parts.at(0)));
            default -> Parts.ALL;
        };
    }
}
