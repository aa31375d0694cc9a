package dev.gluejdbc.optimizer.rule;

import dev.gluejdbc.plan.Limit;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.plan.UnionAll;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Tells a scan how few rows the query may need, so that it does not read far ahead.
 *
 * <pre>Limit(10, offset 5) over Project over Scan  =>  the same, with Scan(limit 15)</pre>
 */
public final class HintScanLimits implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (plan instanceof Limit limit && limit.count() < Limit.ALL - limit.offset()) {
            return hint(limit.input(), limit.count() + limit.offset())
                    .map(input -> new Limit(input, limit.count(), limit.offset()));
        }
        return Optional.empty();
    }

    private static Optional<Plan> hint(Plan plan, long rows) {
        if (plan instanceof TableScan scan && rows < scan.limit().orElse(Limit.ALL)) {
            return Optional.of(
                    new TableScan(scan.table(), scan.columns(), scan.output(), scan.filters(), OptionalLong.of(rows)));
        }
        if (!(plan instanceof Project || plan instanceof UnionAll)) {
            return Optional.empty();
        }
        List<Plan> inputs = new ArrayList<>();
        boolean changed = false;
        for (Plan input : plan.inputs()) {
            Optional<Plan> hinted = hint(input, rows);
            inputs.add(hinted.orElse(input));
            changed |= hinted.isPresent();
        }
        return changed ? Optional.of(plan.withInputs(inputs)) : Optional.empty();
    }
}
