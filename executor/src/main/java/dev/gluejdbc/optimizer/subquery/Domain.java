package dev.gluejdbc.optimizer.subquery;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.optimizer.tree.Renaming;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.SharedScan;
import dev.gluejdbc.plan.With;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The distinct values that a subquery's outer columns take. Asking for them makes the join's left side shared. */
final class Domain {
    private final Plan left;
    private final ColumnFactory factory;
    private final int id;

    /** The shared definition's column for each of the left side's; empty until the domain is first needed. */
    private final Map<Column, Column> sources = new HashMap<>();

    Domain(Plan left, ColumnFactory factory) {
        this.left = left;
        this.factory = factory;
        id = factory.createSharedId();
    }

    /** One row for each combination of the columns' values, bound in their order. */
    Unnested of(Set<Column> outerColumns) {
        if (sources.isEmpty()) {
            left.output().forEach(column -> sources.put(column, factory.copyOf(column)));
        }
        List<Unnested.Binding> bindings = outerColumns.stream()
                .map(column -> new Unnested.Binding(column, Comparison.Operator.NOT_DISTINCT, factory.copyOf(column)))
                .toList();
        List<Column> copies = bindings.stream().map(Unnested.Binding::inner).toList();
        Plan values = new SharedScan(id, copies, new Renaming(sources).columns(List.copyOf(outerColumns)));
        return new Unnested(new Aggregate(values, copies, List.of()), bindings, true, List.of());
    }

    /** Builds the join from what now yields the left side's columns. Call it after the last {@link #of}. */
    Plan withLeft(UnaryOperator<Plan> join) {
        if (sources.isEmpty()) {
            return join.apply(left);
        }
        Renaming renaming = new Renaming(sources);
        Plan reader = new SharedScan(id, left.output(), renaming.columns(left.output()));
        return new With(id, renaming.results(left), join.apply(reader));
    }
}
