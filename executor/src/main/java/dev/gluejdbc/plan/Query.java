package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.type.Type;
import java.util.List;

/**
 * A plan with the columns that its caller sees.
 *
 * @param columns from the plan's output, in the result's order; one may appear twice
 * @param names the label of each
 */
public record Query(Plan plan, List<Column> columns, List<String> names) {
    public List<Type> types() {
        return columns.stream().map(Column::type).toList();
    }
}
