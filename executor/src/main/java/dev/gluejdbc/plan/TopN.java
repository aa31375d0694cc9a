package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import java.util.List;

/** A {@link Limit} over a {@link Sort} that holds only the rows it may return. */
public record TopN(Plan input, List<SortKey> keys, long count, long offset) implements Plan {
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
        return new TopN(inputs.get(0), keys, count, offset);
    }
}
