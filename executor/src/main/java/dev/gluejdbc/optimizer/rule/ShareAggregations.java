package dev.gluejdbc.optimizer.rule;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.optimizer.tree.Overlay;
import dev.gluejdbc.optimizer.tree.Renaming;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.Aggregate.Measure;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.SharedScan;
import dev.gluejdbc.plan.UnionAll;
import dev.gluejdbc.plan.With;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Reads rows once for all the aggregations of them. One with fewer keys adds up the groups of another.
 *
 * <pre>... sum(x) by k over r ... sum(x), max(y) over r ...
 *   =>  With(s := sum(x), m := max(y) by k over r) over ... s ... sum(s), max(m) ...</pre>
 */
public final class ShareAggregations {
    /** Each is compared with all before it. */
    private static final int MAX_CANDIDATES = 100;

    private final ColumnFactory factory;
    private final List<Family> families = new ArrayList<>();
    private final IdentityHashMap<Plan, Plan> readers = new IdentityHashMap<>();

    private ShareAggregations(ColumnFactory factory) {
        this.factory = factory;
    }

    public static Plan apply(Plan plan, ColumnFactory factory) {
        ShareAggregations rule = new ShareAggregations(factory);
        List<Aggregate> candidates = candidates(plan);
        if (candidates.size() < 2) {
            return plan;
        }
        for (Aggregate candidate : candidates) {
            if (rule.families.stream().noneMatch(family -> family.adopt(candidate))) {
                rule.families.add(rule.new Family(candidate));
            }
        }
        Plan shared = rule.readers.isEmpty() ? plan : rule.replace(plan);
        for (Family family : rule.families) {
            shared = rule.readers.containsKey(family.founder) ? new With(family.id, family.definition, shared) : shared;
        }
        return shared;
    }

    /** Those with the most keys first. None has a key by which a join could prune its input, which sharing would prevent. */
    private static List<Aggregate> candidates(Plan plan) {
        List<Plan> nodes = Plans.nodes(plan);
        Set<Column> prunable = new HashSet<>();
        for (Plan node : nodes) {
            if (node instanceof Join) {
                Plans.expressionsOf(node).forEach(expression -> prunable.addAll(expression.columns()));
            } else if (node instanceof UnionAll) {
                prunable.addAll(Plans.columnsNamedBy(node));
            }
        }
        return nodes.stream()
                .filter(Aggregate.class::isInstance)
                .map(Aggregate.class::cast)
                .filter(aggregate -> Overlay.knows(aggregate.input())
                        && Collections.disjoint(aggregate.groups(), prunable)
                        && !aggregate.dependsOnOrder()
                        && aggregate.measures().stream().noneMatch(Measure::distinct))
                .limit(MAX_CANDIDATES)
                .sorted(Comparator.comparingInt(aggregate -> -aggregate.groups().size()))
                .toList();
    }

    private Plan replace(Plan plan) {
        Plan reader = readers.get(plan);
        return reader != null ? reader : plan.mapInputs(this::replace);
    }

    /** Aggregations of the same rows. */
    private final class Family {
        private final int id = factory.createSharedId();
        private final Aggregate founder;
        private final List<Column> foundersSources;
        private Aggregate definition;

        /** The founder's readers keep its columns, so the definition has others. */
        Family(Aggregate founder) {
            this.founder = founder;
            Renaming own = Renaming.toCopies(founder, factory);
            definition = (Aggregate) own.tree(founder);
            foundersSources = own.columns(founder.output());
        }

        boolean adopt(Aggregate candidate) {
            Optional<Overlay> overlay = Overlay.of(definition.input(), candidate.input());
            List<Column> keys = overlay.map(found -> found.renaming().columns(candidate.groups()))
                    .orElse(List.of());
            boolean isCoarser = !keys.containsAll(definition.groups());
            if (overlay.isEmpty()
                    || !definition.groups().containsAll(keys)
                    || (isCoarser
                            && !candidate.measures().stream()
                                    .allMatch(measure ->
                                            SecondStep.combinerOf(measure).isPresent()))) {
                return false;
            }
            List<Measure> measures = new ArrayList<>(definition.measures());
            List<Column> sources = new ArrayList<>(keys);
            candidate
                    .measures()
                    .forEach(
                            measure -> sources.add(find(overlay.get().renaming().measure(measure), measures)));
            definition = new Aggregate(overlay.get().plan(), definition.groups(), List.copyOf(measures));
            readers.put(founder, new SharedScan(id, founder.output(), foundersSources));
            readers.put(
                    candidate,
                    isCoarser
                            ? addUp(candidate, sources)
                            : new SharedScan(id, candidate.output(), List.copyOf(sources)));
            return true;
        }

        /** The column of an equal measure, which is added if there is none. */
        private Column find(Measure wanted, List<Measure> measures) {
            for (Measure measure : measures) {
                if (wanted.into(measure.column()).equals(measure)) {
                    return measure.column();
                }
            }
            Column column = factory.copyOf(wanted.column());
            measures.add(wanted.into(column));
            return column;
        }

        private Plan addUp(Aggregate candidate, List<Column> sources) {
            List<Column> read = new ArrayList<>(candidate.groups());
            List<SecondStep> steps = new ArrayList<>();
            for (Measure measure : candidate.measures()) {
                Column part = factory.copyOf(measure.column());
                read.add(part);
                steps.add(SecondStep.of(
                        measure, part, SecondStep.combinerOf(measure).orElseThrow(), Optional.empty(), factory));
            }
            return Project.extend(
                    new Aggregate(
                            new SharedScan(id, List.copyOf(read), List.copyOf(sources)),
                            candidate.groups(),
                            steps.stream().map(SecondStep::measure).toList()),
                    steps.stream().map(SecondStep::result).toList());
        }
    }
}
