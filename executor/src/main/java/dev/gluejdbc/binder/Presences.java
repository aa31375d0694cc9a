package dev.gluejdbc.binder;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.DependentJoin;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Project.Assignment;
import dev.gluejdbc.plan.SharedScan;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.plan.With;
import dev.gluejdbc.type.SimpleType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** For {@code count(t.*)}: columns that are TRUE in a table's own rows, and NULL where an outer join found none. */
final class Presences {
    /** By any column of the table. */
    private final Map<Column, Column> marks = new LinkedHashMap<>();

    Column of(Column ofTable, ColumnFactory factory) {
        return marks.computeIfAbsent(ofTable, unused -> factory.create("present", SimpleType.BOOLEAN));
    }

    Plan attach(Plan from) {
        Plan plan = from;
        for (Map.Entry<Column, Column> mark : marks.entrySet()) {
            plan = attach(plan, mark.getKey(), mark.getValue());
        }
        return plan;
    }

    /** The mark is set where the table's column is made, which is below every join of FROM. */
    private static Plan attach(Plan plan, Column ofTable, Column mark) {
        if (plan instanceof With with && hidesOuterJoin(with, ofTable)) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED,
                    "count(table.*) is not supported for a table that is joined before a FULL JOIN with a subquery of both sides. Count one of its columns.");
        }
        Plan source = plan.inputs().stream()
                .filter(input -> input.output().contains(ofTable))
                .findFirst()
                .orElse(null);
        if (source == null || plan instanceof Aggregate) {
            return Project.extend(plan, List.of(new Assignment(mark, Literal.TRUE)));
        }
        Plan marked = attach(source, ofTable, mark);
        return plan instanceof Project project
                ? Plans.keeping(marked, project.assignments(), List.of(mark))
                : plan.mapInputs(input -> input.output().contains(ofTable) ? marked : input);
    }

    /** {@link FullJoinByPairs} reads its sides under new columns, so a join within one is out of reach. */
    private static boolean hidesOuterJoin(With with, Column ofTable) {
        return with.definition() instanceof Window numbered
                && mayPadRows(numbered)
                && Plans.nodes(with.body()).stream()
                        .anyMatch(node -> node instanceof SharedScan scan
                                && scan.id() == with.id()
                                && scan.output().contains(ofTable));
    }

    private static boolean mayPadRows(Plan plan) {
        return Plans.nodes(plan).stream()
                .anyMatch(node ->
                        node instanceof DependentJoin || (node instanceof Join join && join.kind() != Join.Kind.INNER));
    }
}
