package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import java.util.List;

/** Orders the rows. The order survives filters, projections and limits above it. */
public record Sort(Plan input, List<SortKey> keys) implements Plan {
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
        return new Sort(inputs.get(0), keys);
    }
}
