package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import java.util.List;

/** Computes {@code definition} at most once, for every {@link SharedScan} of this id in {@code body}. */
public record With(int id, Plan definition, Plan body) implements Plan {
    @Override
    public List<Column> output() {
        return body.output();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(definition, body);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new With(id, inputs.get(0), inputs.get(1));
    }
}
