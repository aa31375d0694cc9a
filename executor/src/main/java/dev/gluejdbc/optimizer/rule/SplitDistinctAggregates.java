package dev.gluejdbc.optimizer.rule;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.function.aggregate.Distinct;
import dev.gluejdbc.optimizer.tree.Renaming;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.Aggregate.Measure;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Expand;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.type.SimpleType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Removes duplicates in an aggregation of their own, so that no accumulator has to.
 *
 * <pre>count(DISTINCT x), sum(y) by g  =>  count(x), sum(s) by g over (s := sum(y) by g, x)</pre>
 *
 * If there are several distinct arguments, or a measure such as avg that cannot be added up from parts, each row is
 * first repeated: once for each set of arguments and once for the plain measures. The input is still read only once.
 */
public final class SplitDistinctAggregates implements Rule {
    private static final Set<String> BLIND_TO_DUPLICATES = Set.of("min", "max", "bool_and", "bool_or");

    /** Each repeated row has a column for every repeat, so beyond these each accumulator does keep its own values. */
    private static final int MAX_REPEATS = 32;

    private final ColumnFactory factory;

    public SplitDistinctAggregates(ColumnFactory factory) {
        this.factory = factory;
    }

    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Aggregate aggregate)
                || aggregate.measures().stream().noneMatch(Measure::distinct)) {
            return Optional.empty();
        }
        List<Measure> plain = new ArrayList<>();
        Map<List<Column>, List<Measure>> distinctByInputs = new LinkedHashMap<>();
        for (Measure measure : aggregate.measures()) {
            Measure stripped =
                    new Measure(measure.column(), measure.function(), measure.arguments(), false, measure.filter());
            if (measure.distinct()
                    && !BLIND_TO_DUPLICATES.contains(measure.function().name())) {
                List<Column> inputs = Stream.concat(measure.arguments().stream(), measure.filter().stream())
                        .toList();
                distinctByInputs
                        .computeIfAbsent(inputs, key -> new ArrayList<>())
                        .add(stripped);
            } else {
                plain.add(stripped);
            }
        }
        if (distinctByInputs.isEmpty()) {
            return Optional.of(new Aggregate(aggregate.input(), aggregate.groups(), plain));
        }
        if (distinctByInputs.size() > MAX_REPEATS) {
            distinctByInputs.values().stream()
                    .flatMap(List::stream)
                    .forEach(measure -> plain.add(new Measure(
                            measure.column(),
                            Distinct.of(measure.function()),
                            measure.arguments(),
                            false,
                            measure.filter())));
            return Optional.of(new Aggregate(aggregate.input(), aggregate.groups(), plain));
        }
        Levels levels = new Levels(aggregate);
        if (distinctByInputs.size() == 1
                && plain.stream()
                        .allMatch(measure -> SecondStep.combinerOf(measure).isPresent())) {
            distinctByInputs.forEach((inputs, measures) -> {
                levels.lowerGroups.addAll(inputs);
                levels.upper.addAll(measures);
            });
            plain.forEach(measure -> levels.addInTwoSteps(
                    measure, measure.filter(), SecondStep.combinerOf(measure).orElseThrow(), Optional.empty()));
            return Optional.of(levels.over(aggregate.input()));
        }
        return Optional.of(repeatRows(aggregate.input(), distinctByInputs, plain, levels));
    }

    private Plan repeatRows(
            Plan input, Map<List<Column>, List<Measure>> distinctByInputs, List<Measure> plain, Levels levels) {
        Column setNumber = factory.create("turn", SimpleType.BIGINT);
        levels.lowerGroups.add(setNumber);
        List<Expand.Key> keys = new ArrayList<>();
        List<Set<Integer>> sets = new ArrayList<>();
        distinctByInputs.forEach((inputs, measures) -> {
            int firstKey = keys.size();
            Map<Column, Column> copies = new LinkedHashMap<>();
            inputs.forEach(column -> copies.computeIfAbsent(column, factory::copyOf));
            copies.forEach((source, copy) -> keys.add(new Expand.Key(source, copy)));
            levels.lowerGroups.addAll(copies.values());
            Renaming renaming = new Renaming(copies);
            Column turn = test(isTurn(setNumber, sets.size()), levels.between);
            for (Measure measure : measures) {
                levels.upper.add(new Measure(
                        measure.column(),
                        measure.function(),
                        renaming.columns(measure.arguments()),
                        false,
                        Optional.of(measure.filter().map(renaming::column).orElse(turn))));
            }
            sets.add(IntStream.range(firstKey, keys.size()).boxed().collect(Collectors.toUnmodifiableSet()));
        });
        List<Project.Assignment> below = new ArrayList<>();
        if (!plain.isEmpty()) {
            Expression isOwnTurn = isTurn(setNumber, sets.size());
            Column lowerTurn = test(isOwnTurn, below);
            Column upperTurn = test(isOwnTurn, levels.between);
            for (Measure measure : plain) {
                Column filter = measure.filter()
                        .map(own -> test(And.of(List.of(isOwnTurn, own)), below))
                        .orElse(lowerTurn);
                levels.addInTwoSteps(measure, Optional.of(filter), "any_value", Optional.of(upperTurn));
            }
            sets.add(Set.of());
        }
        return levels.over(Project.extend(new Expand(input, keys, setNumber, sets), below));
    }

    private static Expression isTurn(Column setNumber, long number) {
        return new Comparison(Comparison.Operator.EQUAL, setNumber, new Literal(setNumber.type(), number));
    }

    private Column test(Expression predicate, List<Project.Assignment> assignments) {
        Column column = factory.create("in_turn", SimpleType.BOOLEAN);
        assignments.add(new Project.Assignment(column, predicate));
        return column;
    }

    /** The two aggregations that replace one. */
    private final class Levels {
        private final List<Column> groups;
        private final Set<Column> lowerGroups;
        private final List<Measure> lower = new ArrayList<>();
        private final List<Project.Assignment> between = new ArrayList<>();
        private final List<Measure> upper = new ArrayList<>();
        private final List<Project.Assignment> results = new ArrayList<>();

        Levels(Aggregate aggregate) {
            groups = aggregate.groups();
            lowerGroups = new LinkedHashSet<>(groups);
        }

        void addInTwoSteps(
                Measure measure, Optional<Column> lowerFilter, String combiner, Optional<Column> upperFilter) {
            Column part = factory.copyOf(measure.column());
            lower.add(new Measure(part, measure.function(), measure.arguments(), false, lowerFilter));
            SecondStep step = SecondStep.of(measure, part, combiner, upperFilter, factory);
            upper.add(step.measure());
            results.add(step.result());
        }

        Plan over(Plan input) {
            return Project.extend(
                    new Aggregate(
                            Project.extend(new Aggregate(input, List.copyOf(lowerGroups), lower), between),
                            groups,
                            upper),
                    results);
        }
    }
}
