package dev.gluejdbc.optimizer.rule;

import dev.gluejdbc.plan.Limit;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Sort;
import dev.gluejdbc.plan.TopN;
import java.util.Optional;

/**
 * Keeps only the wanted rows instead of sorting them all. Projections between the two then see only those rows.
 *
 * <pre>Limit(count, offset) over Project over Sort(keys)  =>  Project over TopN(keys, count, offset)</pre>
 */
public final class FuseLimitWithSort implements Rule {
    /** Each worker holds twice this many rows, so past it one sort of them all is cheaper. */
    private static final long MAX_TOP_ROWS = 100_000;

    @Override
    public Optional<Plan> apply(Plan plan) {
        if (plan instanceof Limit limit && limit.count() <= MAX_TOP_ROWS - limit.offset()) {
            return fuse(limit, limit.input());
        }
        return Optional.empty();
    }

    private static Optional<Plan> fuse(Limit limit, Plan input) {
        if (input instanceof Project project) {
            return fuse(limit, project.input()).map(top -> new Project(top, project.assignments()));
        }
        if (input instanceof Sort sort) {
            return Optional.of(new TopN(sort.input(), sort.keys(), limit.count(), limit.offset()));
        }
        return Optional.empty();
    }
}
