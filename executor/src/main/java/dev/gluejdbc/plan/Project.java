package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import java.util.List;
import java.util.stream.Stream;

/** Computes each output column from the input's. A column that passes through is assigned to itself. */
public record Project(Plan input, List<Assignment> assignments) implements Plan {
    public record Assignment(Column column, Expression expression) {
        public static Assignment keep(Column column) {
            return new Assignment(column, column);
        }
    }

    /** The input's columns and some more. */
    public static Plan extend(Plan input, List<Assignment> added) {
        if (added.isEmpty()) {
            return input;
        }
        return new Project(
                input,
                Stream.concat(input.output().stream().map(Assignment::keep), added.stream())
                        .toList());
    }

    @Override
    public List<Column> output() {
        return assignments.stream().map(Assignment::column).toList();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Project(inputs.get(0), assignments);
    }
}
