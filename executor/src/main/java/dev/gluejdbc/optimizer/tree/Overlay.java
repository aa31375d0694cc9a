package dev.gluejdbc.optimizer.tree;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.plan.Filter;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.TableScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One plan in place of two that yield the same rows, though perhaps different columns of them.
 *
 * @param plan the first, with what columns it lacked
 * @param renaming from the second's columns to those of the plan
 */
public record Overlay(Plan plan, Renaming renaming) {
    /** Both must be plans that it {@link #knows}. */
    public static Optional<Overlay> of(Plan first, Plan second) {
        Map<Column, Column> twins = new HashMap<>();
        return overlay(first, second, twins).map(plan -> new Overlay(plan, new Renaming(twins)));
    }

    /** Whether it could be overlaid with a copy of itself. */
    public static boolean knows(Plan plan) {
        boolean isKnown = plan instanceof TableScan
                || plan instanceof Filter
                || plan instanceof Project
                || (plan instanceof Join join && join.mark().isEmpty());
        return isKnown
                && Plans.expressionsOf(plan).stream().noneMatch(Expression::isVolatile)
                && plan.inputs().stream().allMatch(Overlay::knows);
    }

    private static Optional<Plan> overlay(Plan first, Plan second, Map<Column, Column> twins) {
        if (first instanceof Project || second instanceof Project) {
            Project one = asProject(first);
            Project other = asProject(second);
            return overlay(one.input(), other.input(), twins).flatMap(input -> projections(input, one, other, twins));
        }
        if (first instanceof TableScan one && second instanceof TableScan other) {
            return scans(one, other, twins);
        }
        boolean areAlike = (first instanceof Filter && second instanceof Filter)
                || (first instanceof Join one && second instanceof Join other && one.kind() == other.kind());
        List<Plan> inputs = new ArrayList<>();
        for (int index = 0; areAlike && index < first.inputs().size(); index++) {
            areAlike = overlay(first.inputs().get(index), second.inputs().get(index), twins)
                    .map(inputs::add)
                    .isPresent();
        }
        return areAlike && Plans.expressionsOf(first).equals(renamed(Plans.expressionsOf(second), twins))
                ? Optional.of(first.withInputs(inputs))
                : Optional.empty();
    }

    private static Optional<Plan> scans(TableScan first, TableScan second, Map<Column, Column> twins) {
        if (!first.table().equals(second.table())) {
            return Optional.empty();
        }
        twins.putAll(Plans.zip(second.columns(), first.columns()));
        List<Column> output = Stream.concat(
                        first.output().stream(), new Renaming(twins).columns(second.output()).stream())
                .distinct()
                .toList();
        return first.filters().equals(renamed(second.filters(), twins))
                        && first.limit().equals(second.limit())
                ? Optional.of(new TableScan(first.table(), first.columns(), output, first.filters(), first.limit()))
                : Optional.empty();
    }

    /** Empty if one could fail where the other cannot, since only one of the two may ever be run. */
    private static Optional<Plan> projections(Plan input, Project first, Project second, Map<Column, Column> twins) {
        if (!fallible(Plans.expressionsOf(first)).equals(fallible(renamed(Plans.expressionsOf(second), twins)))) {
            return Optional.empty();
        }
        List<Project.Assignment> assignments = new ArrayList<>(first.assignments());
        Map<Expression, Column> made = new HashMap<>();
        first.assignments().forEach(each -> made.put(each.expression(), each.column()));
        for (Project.Assignment each : second.assignments()) {
            Expression value = each.expression().substitute(twins);
            Column column = value instanceof Column passed ? passed : each.column();
            if (made.putIfAbsent(value, column) == null) {
                assignments.add(new Project.Assignment(column, value));
            }
        }
        Map<Column, Column> results = new HashMap<>();
        second.assignments()
                .forEach(each -> results.put(
                        each.column(),
                        Objects.requireNonNull(made.get(each.expression().substitute(twins)))));
        twins.putAll(results);
        return Optional.of(new Project(input, assignments));
    }

    private static Project asProject(Plan plan) {
        return plan instanceof Project project ? project : Plans.keeping(plan, List.of(), plan.output());
    }

    private static Set<Expression> fallible(List<Expression> expressions) {
        return expressions.stream().filter(Expression::canFail).collect(Collectors.toSet());
    }

    private static List<Expression> renamed(List<Expression> expressions, Map<Column, Column> twins) {
        return expressions.stream()
                .map(expression -> expression.substitute(twins))
                .toList();
    }
}
