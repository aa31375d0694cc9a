package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import java.util.List;

/**
 * A join whose right side may read the left side's columns in its expressions, as if it ran once per left row. The
 * binder makes one for every subquery, correlated or not, and the optimizer leaves none.
 *
 * <p>An outer column appears only within expressions: never as a grouping column, sort key, aggregate argument or
 * column of a union, and never assigned to itself. The binder first copies it to a new column with a {@link Project}.
 */
public record DependentJoin(Join join) implements Plan {
    @Override
    public List<Column> output() {
        return join.output();
    }

    @Override
    public List<Plan> inputs() {
        return join.inputs();
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new DependentJoin(join.withInputs(inputs));
    }
}
