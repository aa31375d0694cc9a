package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import java.util.List;

/** Rows written out, possibly none. Once correlation is removed, their expressions read no column. */
public record Values(List<Column> output, List<List<Expression>> rows) implements Plan {
    /** What a SELECT without FROM reads. */
    public static final Values ONE_EMPTY_ROW = new Values(List.of(), List.of(List.of()));

    @Override
    public List<Plan> inputs() {
        return List.of();
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return this;
    }
}
