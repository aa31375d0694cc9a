package dev.gluejdbc.optimizer.subquery;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.SortKey;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A part of a subquery, computed for all outer rows at once. Its rows for one outer row are those that satisfy every
 * binding.
 *
 * @param exact whether each row belongs to some outer row; only then may an expression that can fail see them all
 * @param order what a LIMIT above must go by
 */
record Unnested(Plan plan, List<Binding> bindings, boolean exact, List<SortKey> order) {
    /** A column that says which value of an expression over the outer columns a row belongs to. */
    record Binding(Expression outer, Comparison.Operator operator, Column inner) {
        Binding movedTo(Column column) {
            return new Binding(outer, operator, column);
        }
    }

    static Unnested uncorrelated(Plan plan) {
        return new Unnested(plan, List.of(), true, List.of());
    }

    Unnested withPlan(Plan other) {
        return new Unnested(other, bindings, exact, order);
    }

    Unnested orderedBy(List<SortKey> keys) {
        return new Unnested(plan, bindings, exact, keys);
    }

    List<Column> innerColumns() {
        return bindings.stream().map(Binding::inner).toList();
    }

    Set<Column> outerColumns() {
        return bindings.stream()
                .flatMap(binding -> binding.outer.columns().stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The column of the plan that can be read in place of an outer column, for those that have one. */
    Map<Column, Column> standIns() {
        Map<Column, Column> standIns = new HashMap<>();
        for (Binding binding : bindings) {
            if (binding.outer instanceof Column column) {
                standIns.put(column, binding.inner);
            }
        }
        return standIns;
    }

    /** The bindings as the terms of a join with a plan that has the outer columns, or these stand-ins for them. */
    List<Expression> matches(Map<Column, Column> standIns) {
        return bindings.stream()
                .<Expression>map(
                        binding -> new Comparison(binding.operator, binding.outer.substitute(standIns), binding.inner))
                .toList();
    }

    /** The given grouping columns, and those that keep the rows of different outer values apart. */
    List<Column> groups(List<Column> own) {
        return Stream.concat(innerColumns().stream(), own.stream()).distinct().toList();
    }
}
