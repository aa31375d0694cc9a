package dev.gluejdbc.optimizer.rule;

import dev.gluejdbc.plan.Filter;
import dev.gluejdbc.plan.GroupLimit;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Sort;
import dev.gluejdbc.plan.SortKey;
import java.util.List;
import java.util.Optional;

/**
 * Does not sort rows for a node that sorts them again by the same keys, as a correlated ORDER BY with LIMIT would.
 *
 * <pre>GroupLimit(groups, keys) over Project over Sort(keys)  =>  GroupLimit(groups, keys) over Project</pre>
 */
public final class RemoveRedundantSort implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (plan instanceof GroupLimit limit) {
            return unsorted(limit.input(), limit.keys()).map(input -> limit.withInputs(List.of(input)));
        }
        return Optional.empty();
    }

    private static Optional<Plan> unsorted(Plan plan, List<SortKey> keys) {
        if (plan instanceof Project || plan instanceof Filter) {
            return unsorted(plan.inputs().get(0), keys).map(input -> plan.withInputs(List.of(input)));
        }
        return plan instanceof Sort sort && sort.keys().equals(keys) ? Optional.of(sort.input()) : Optional.empty();
    }
}
