package dev.gluejdbc.plan;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.util.HashMap;
import java.util.Map;

/** Bounds the height of a plan, so that all code may walk one by recursion. A read of a WITH query counts as that query. */
public final class PlanLimits {
    /** Each passes on the columns of all below it, so their cost grows with the square of their number. */
    public static final int MAX_STACKED_JOINS = 1_000;

    private static final int MAX_OPERATORS = 20_000;

    private record Height(int operators, int joins) {
        static final Height NONE = new Height(0, 0);
    }

    private final Map<Integer, Height> definitions = new HashMap<>();

    private PlanLimits() {}

    public static void check(Plan plan) {
        new PlanLimits().measure(plan, 0);
    }

    /** Lets the binder stop while it stacks them up. */
    public static void checkJoins(int stacked) {
        if (stacked > MAX_STACKED_JOINS) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED,
                    "The query stacks more than %d joins, subqueries and windows on each other. Store a part of it in a table."
                            .formatted(MAX_STACKED_JOINS));
        }
    }

    private Height measure(Plan plan, int above) {
        Height below = plan instanceof SharedScan scan ? definitions.getOrDefault(scan.id(), Height.NONE) : Height.NONE;
        if (above + below.operators > MAX_OPERATORS) {
            throw tooHigh();
        }
        if (plan instanceof With with) {
            definitions.put(with.id(), measure(with.definition(), above + 1));
            return measure(with.body(), above + 1);
        }
        for (Plan input : plan.inputs()) {
            Height height = measure(input, above + 1);
            below = new Height(Math.max(below.operators, height.operators), Math.max(below.joins, height.joins));
        }
        int joins =
                below.joins + (plan instanceof Join || plan instanceof DependentJoin || plan instanceof Window ? 1 : 0);
        checkJoins(joins);
        return new Height(below.operators + 1, joins);
    }

    private static QueryException tooHigh() {
        return new QueryException(
                SqlState.LIMIT_EXCEEDED,
                "The query stacks more than %d steps on each other. Store a part of it in a table."
                        .formatted(MAX_OPERATORS));
    }
}
