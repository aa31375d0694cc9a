package dev.gluejdbc.optimizer.rule;

import dev.gluejdbc.plan.GroupLimit;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Recursion;
import java.util.List;
import java.util.Optional;

/**
 * Makes a join hold its larger side where an index of that side saves more than it costs: a recursion builds it once for all
 * rounds, and a search for the nearest partner stops at the first one.
 *
 * <pre>
 * Recursion(step: latest JOIN t, build latest)                =&gt;  the same, build t
 * Top 1 by r.time for each l.id over (l JOIN r, build l)      =&gt;  the same, build r</pre>
 */
public final class HoldSearchedSides implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (plan instanceof GroupLimit limit && limit.input() instanceof Join join) {
            Join turned = join.buildingOtherSide();
            return limit.wantsNearestPartnerOf(turned)
                    ? Optional.of(limit.withInputs(List.of(turned)))
                    : Optional.empty();
        }
        if (plan instanceof Recursion recursion
                && Plans.nodes(recursion.step().plan()).stream()
                        .anyMatch(node -> probesWithInvariant(node, recursion))) {
            Plan step = Plans.bottomUp(
                    recursion.step().plan(),
                    node -> probesWithInvariant(node, recursion) ? ((Join) node).buildingOtherSide() : node);
            return Optional.of(recursion.withInputs(List.of(recursion.seed().plan(), step)));
        }
        return Optional.empty();
    }

    /** Each round must go over the left side of a left or anti join anyway. */
    private static boolean probesWithInvariant(Plan node, Recursion recursion) {
        return node instanceof Join join
                && (join.kind() == Join.Kind.INNER || (join.build() == Join.Side.LEFT && join.kind() != Join.Kind.FULL))
                && recursion.isInvariant(join.probeInput())
                && !recursion.isInvariant(join.buildInput());
    }
}
