package dev.gluejdbc.trino;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Values that are computed once and then read by name. Trino's only way to that is a lambda over an array of one element, and
 * the time it takes to analyze lambdas grows exponentially with their depth. So the values are the fields of one row, which
 * passes through a chain of lambdas that are not inside each other.
 */
final class NamedValues {
    /** Each step copies the fields before it, so the SQL grows with the square of their number. */
    private static final int MAX_STEPS = 50;

    private final String row;

    /** These read no name, and are computed outside all lambdas. */
    private final List<String> inputs = new ArrayList<>();

    private final List<String> steps = new ArrayList<>();

    NamedValues(String variable) {
        this.row = variable;
    }

    /** Names a value that reads no other. All of these come before the first step. */
    String input(String sql) {
        inputs.add(sql);
        return field(inputs.size());
    }

    /** Names a value that may read the earlier ones. */
    String step(String sql) {
        if (inputs.isEmpty()) {
            return input(sql);
        }
        steps.add(sql);
        return field(inputs.size() + steps.size());
    }

    boolean hasTooManySteps() {
        return steps.size() > MAX_STEPS;
    }

    /** The value of SQL that reads the names. */
    String around(String body) {
        if (inputs.isEmpty()) {
            return body;
        }
        String array = "ARRAY[ROW(" + String.join(", ", inputs) + ")]";
        for (int done = 0; done < steps.size(); done++) {
            StringJoiner longer = new StringJoiner(", ", "ROW(", ")");
            for (int number = 1; number <= inputs.size() + done; number++) {
                longer.add(field(number));
            }
            array = transformed(array, longer.add(steps.get(done)).toString());
        }
        return transformed(array, body) + "[1]";
    }

    private String field(int number) {
        return row + "[" + number + "]";
    }

    private String transformed(String array, String body) {
        return "transform(" + array + ", " + row + " -> " + body + ")";
    }
}
