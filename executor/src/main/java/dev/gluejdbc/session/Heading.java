package dev.gluejdbc.session;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.introspection.SystemTable;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.QualifiedName;
import dev.gluejdbc.spi.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The columns of a result.
 *
 * @param tables by the index of a field, the table whose column it shows. A renamed column has none, since a tool
 *     would look for its new name in the table. Nor has a view's, or a tool would add rows to the table behind it.
 */
public record Heading(List<Field> fields, Map<Integer, QualifiedName> tables) {
    static Heading of(Action.Reading action, StatementScope scope) {
        return new Heading(
                action.fields(),
                action instanceof QueryAction query ? tablesOf(query.query(), scope.progress().readByViews) : Map.of());
    }

    private static Map<Integer, QualifiedName> tablesOf(Query query, Set<QualifiedName> readByViews) {
        Map<Column, Column> copied = new HashMap<>();
        Map<Column, QualifiedName> scanned = new HashMap<>();
        for (Plan node : Plans.nodes(query.plan())) {
            if (node instanceof Project project) {
                for (Project.Assignment each : Plans.computedBy(project)) {
                    if (each.expression() instanceof Column source) {
                        copied.put(each.column(), source);
                    }
                }
            } else if (node instanceof TableScan scan
                    && scan.table() instanceof Table table
                    && !(table instanceof SystemTable)
                    && !readByViews.contains(table.name())) {
                scan.columns().forEach(column -> scanned.put(column, table.name()));
            }
        }
        Map<Integer, QualifiedName> tables = new HashMap<>();
        for (int index = 0; index < query.columns().size(); index++) {
            Column source = query.columns().get(index);
            while (copied.containsKey(source)) {
                source = copied.get(source);
            }
            QualifiedName table = scanned.get(source);
            if (table != null && source.name().equalsIgnoreCase(query.names().get(index))) {
                tables.put(index, table);
            }
        }
        return tables;
    }
}
