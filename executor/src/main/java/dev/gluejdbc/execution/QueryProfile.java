package dev.gluejdbc.execution;

import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Stopwatch;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.runtime.Meter;
import java.util.IdentityHashMap;
import java.util.Optional;

/** What each node of a plan did in one run. */
public final class QueryProfile {
    private final IdentityHashMap<Plan, Gauge> gauges = new IdentityHashMap<>();

    private QueryProfile() {}

    /** Measures nothing, and so costs nothing. */
    static QueryProfile none() {
        return new QueryProfile();
    }

    public static QueryProfile of(Query query, Meter statement) {
        QueryProfile profile = new QueryProfile();
        Stopwatch first = new Stopwatch();
        Plans.nodes(query.plan())
                .forEach(node -> profile.gauges.put(node, new Gauge(first.sibling(), statement.part())));
        return profile;
    }

    /** Empty for a node that the physical planner has made up. */
    public Optional<Gauge> gauge(Plan node) {
        return Optional.ofNullable(gauges.get(node));
    }

    Node measure(Plan plan, Node node) {
        return gauge(plan).map(gauge -> gauge.measure(node)).orElse(node);
    }
}
