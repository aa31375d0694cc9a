package dev.gluejdbc.optimizer.cost;

import dev.gluejdbc.optimizer.tree.Uniqueness;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.SharedScan;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.plan.With;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Estimate;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Asks the tables for their sizes, all at once, and only those on which some choice depends. */
final class ScanEstimates {
    /** For a scan whose size decides nothing. */
    private static final Estimate UNASKED = Estimate.ofRows(1_000_000);

    private final QueryContext context;
    private final boolean maySample;
    private final IdentityHashMap<TableScan, CompletableFuture<Estimate>> started = new IdentityHashMap<>();
    private final Set<Integer> neededDefinitions = new HashSet<>();

    ScanEstimates(Plan plan, QueryContext context, boolean maySample) {
        this.context = context;
        this.maySample = maySample;
        start(plan, false);
    }

    Estimate of(TableScan scan) {
        CompletableFuture<Estimate> estimate = started.get(scan);
        return estimate == null ? UNASKED : context.await(estimate);
    }

    private void start(Plan plan, boolean needed) {
        if (plan instanceof TableScan scan && needed) {
            started.put(scan, scan.table().scan(scan.request(), context).estimate(maySample));
        } else if (plan instanceof SharedScan scan && needed) {
            neededDefinitions.add(scan.id());
        } else if (plan instanceof With with) {
            start(with.body(), needed);
            start(with.definition(), neededDefinitions.contains(with.id()));
        } else {
            boolean inputsNeeded = plan instanceof Join join
                    ? needed || hasChoice(join)
                    : needed && !Uniqueness.hasExactlyOneRow(plan);
            plan.inputs().forEach(input -> start(input, inputsNeeded));
        }
    }

    private static boolean hasChoice(Join join) {
        return JoinCost.buildsEitherSide(join.kind()) && join.inputs().stream().noneMatch(Uniqueness::hasAtMostOneRow);
    }
}
