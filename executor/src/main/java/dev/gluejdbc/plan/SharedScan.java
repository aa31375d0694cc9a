package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import java.util.List;

/**
 * Reads the definition of an enclosing {@link With}, under new columns.
 *
 * @param sources the definition's column behind each output column
 */
public record SharedScan(int id, List<Column> output, List<Column> sources) implements Plan {
    @Override
    public List<Plan> inputs() {
        return List.of();
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return this;
    }
}
