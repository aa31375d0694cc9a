package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import java.util.List;

/** Keeps the rows for which the predicate is true. */
public record Filter(Plan input, Expression predicate) implements Plan {
    @Override
    public List<Column> output() {
        return input.output();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Filter(inputs.get(0), predicate);
    }
}
