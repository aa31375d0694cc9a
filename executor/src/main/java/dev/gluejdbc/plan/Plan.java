package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A relational operator and all below it. */
public sealed interface Plan
        permits TableScan,
                Values,
                Filter,
                Project,
                Aggregate,
                Join,
                DependentJoin,
                Sort,
                TopN,
                Limit,
                GroupLimit,
                UnionAll,
                Unnest,
                Window,
                Expand,
                Recursion,
                With,
                SharedScan {
    /** The columns that it yields, none twice. */
    List<Column> output();

    List<Plan> inputs();

    Plan withInputs(List<Plan> inputs);

    default Plan mapInputs(UnaryOperator<Plan> rewrite) {
        // A loop, since a stream would take ten frames of the stack for each level of a deep plan.
        List<Plan> rewritten = new ArrayList<>();
        for (Plan input : inputs()) {
            rewritten.add(rewrite.apply(input));
        }
        return rewritten.isEmpty() ? this : withInputs(List.copyOf(rewritten));
    }
}
