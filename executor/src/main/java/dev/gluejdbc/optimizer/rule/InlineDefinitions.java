package dev.gluejdbc.optimizer.rule;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.optimizer.tree.Renaming;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Recursion;
import dev.gluejdbc.plan.SharedScan;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.plan.With;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Keeps a With only if holding its rows saves work. Put in its reader's place, a definition is open to all other rules.
 *
 * <pre>With(d) over ... SharedScan ...  =>  ... d ...     if it is read once, or is a whole table</pre>
 */
public final class InlineDefinitions {
    private final ColumnFactory factory;
    private final Map<Integer, Integer> readers = new HashMap<>();
    private final Set<Integer> enclosing = new HashSet<>();
    private final Map<Integer, Plan> inlined = new HashMap<>();

    private InlineDefinitions(ColumnFactory factory) {
        this.factory = factory;
    }

    public static Plan apply(Plan plan, ColumnFactory factory) {
        InlineDefinitions rule = new InlineDefinitions(factory);
        rule.countReaders(plan);
        return rule.inline(plan);
    }

    private void countReaders(Plan plan) {
        if (plan instanceof SharedScan scan) {
            readers.merge(scan.id(), 1, Integer::sum);
        } else if (plan instanceof With with) {
            enclosing.add(with.id());
            countReaders(with.body());
            if (readers.containsKey(with.id())) {
                countReaders(with.definition());
            }
        } else if (plan instanceof Recursion recursion) {
            countReaders(recursion.seed().plan());
            // The step runs many times, and must meet the same rows each time.
            Plans.nodes(recursion.step().plan()).stream()
                    .filter(SharedScan.class::isInstance)
                    .map(scan -> ((SharedScan) scan).id())
                    .filter(enclosing::contains)
                    .forEach(id -> readers.merge(id, 1, Integer::sum));
            countReaders(recursion.step().plan());
        } else {
            plan.inputs().forEach(this::countReaders);
        }
    }

    private Plan inline(Plan plan) {
        if (plan instanceof SharedScan scan) {
            Plan definition = inlined.get(scan.id());
            return definition == null ? scan : read(scan, definition);
        }
        if (!(plan instanceof With with)) {
            return plan.mapInputs(this::inline);
        }
        int count = readers.getOrDefault(with.id(), 0);
        if (count == 0) {
            return inline(with.body());
        }
        Plan definition = inline(with.definition());
        if (count > 1 && !isWholeTable(definition)) {
            return new With(with.id(), definition, inline(with.body()));
        }
        inlined.put(with.id(), definition);
        return inline(with.body());
    }

    private Plan read(SharedScan scan, Plan definition) {
        boolean needsOwnColumns = readers.getOrDefault(scan.id(), 0) > 1;
        Renaming renaming = needsOwnColumns ? Renaming.toCopies(definition, factory) : new Renaming(Map.of());
        return new Project(
                needsOwnColumns ? renaming.tree(definition) : definition,
                IntStream.range(0, scan.output().size())
                        .mapToObj(index -> new Project.Assignment(
                                scan.output().get(index),
                                renaming.column(scan.sources().get(index))))
                        .toList());
    }

    private static boolean isWholeTable(Plan plan) {
        if (plan instanceof Project project) {
            return Plans.expressionsOf(project).stream().allMatch(Column.class::isInstance)
                    && isWholeTable(project.input());
        }
        return plan instanceof TableScan scan && scan.filters().isEmpty();
    }
}
