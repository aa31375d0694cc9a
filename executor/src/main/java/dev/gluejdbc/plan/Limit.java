package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import java.util.List;

/** Skips {@code offset} rows and keeps the next {@code count}. */
public record Limit(Plan input, long count, long offset) implements Plan {
    /** The count when there is only an offset. */
    public static final long ALL = Long.MAX_VALUE;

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
        return new Limit(inputs.get(0), count, offset);
    }
}
