package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Lists the columns of nodes that extend their input's. One list serves a whole chain, so that none is copied twice. */
final class Outputs {
    private Outputs() {}

    static List<Column> of(Plan plan) {
        List<Column> columns = new ArrayList<>();
        add(plan, columns);
        return Collections.unmodifiableList(columns);
    }

    private static void add(Plan plan, List<Column> columns) {
        if (plan instanceof Join join) {
            add(join.left(), columns);
            if (join.kind().yieldsRightColumns()) {
                add(join.right(), columns);
            }
            join.mark().ifPresent(mark -> columns.add(mark.column()));
        } else if (plan instanceof DependentJoin dependent) {
            add(dependent.join(), columns);
        } else if (plan instanceof Filter filter) {
            add(filter.input(), columns);
        } else if (plan instanceof Window window) {
            add(window.input(), columns);
            window.items().forEach(item -> columns.add(item.column()));
        } else if (plan instanceof Unnest unnest) {
            add(unnest.input(), columns);
            columns.addAll(unnest.added());
        } else {
            columns.addAll(plan.output());
        }
    }
}
