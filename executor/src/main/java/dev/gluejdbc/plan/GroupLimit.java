package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import java.util.List;

/** ORDER BY and LIMIT within each group: DISTINCT ON, or what a correlated LIMIT becomes. */
public record GroupLimit(Plan input, List<Column> groups, List<SortKey> keys, long count, long offset) implements Plan {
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
        return new GroupLimit(inputs.get(0), groups, keys, count, offset);
    }
}
