package dev.gluejdbc.optimizer.subquery;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Coalesce;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.ExpressionText;
import dev.gluejdbc.optimizer.tree.Terms;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Expand;
import dev.gluejdbc.plan.Filter;
import dev.gluejdbc.plan.GroupLimit;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Limit;
import dev.gluejdbc.plan.OuterMeasures;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Recursion;
import dev.gluejdbc.plan.SharedScan;
import dev.gluejdbc.plan.Sort;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.plan.UnionAll;
import dev.gluejdbc.plan.Unnest;
import dev.gluejdbc.plan.Values;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.plan.With;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rewrites a subquery, from its leaves up, so that it reads no outer column. An outer value comes from an inner column
 * that a filter equates with it where there is one, and otherwise from a join with the {@link Domain}.
 */
final class Unnester {
    private final Set<Column> outer;
    private final Domain domain;
    private final ColumnFactory factory;
    private final Map<Integer, Unnested> definitions = new HashMap<>();

    Unnester(Set<Column> outer, Domain domain, ColumnFactory factory) {
        this.outer = outer;
        this.domain = domain;
        this.factory = factory;
    }

    Unnested unnest(Plan plan) {
        if (plan instanceof Filter filter) {
            return filter(unnest(filter.input()), filter.predicate());
        }
        if (plan instanceof Project project) {
            return project(project);
        }
        if (plan instanceof Aggregate aggregate) {
            return aggregate(aggregate);
        }
        if (plan instanceof Join join) {
            return switch (join.kind()) {
                case INNER -> innerJoin(join);
                case FULL -> fullJoin(join);
                case LEFT, SEMI, ANTI, MARK, SINGLE -> oneSidedJoin(join);
            };
        }
        if (plan instanceof Unnest node) {
            Unnested input = prepare(unnest(node.input()), Plans.expressionsOf(node), false);
            Map<Column, Column> standIns = input.standIns();
            return input.withPlan(
                    Plans.mapExpressions(node.withInputs(List.of(input.plan())), list -> list.substitute(standIns)));
        }
        if (plan instanceof Sort sort) {
            Unnested input = unnest(sort.input());
            return input.withPlan(new Sort(input.plan(), sort.keys())).orderedBy(sort.keys());
        }

        if (plan instanceof Limit limit) {
            Unnested input = unnest(limit.input());
            return input.withPlan(
                    input.bindings().isEmpty()
                            ? new Limit(input.plan(), limit.count(), limit.offset())
                            : new GroupLimit(
                                    input.plan(), input.innerColumns(), input.order(), limit.count(), limit.offset()));
        }
        if (plan instanceof GroupLimit limit) {
            Unnested input = unnest(limit.input());
            return input.withPlan(new GroupLimit(
                    input.plan(), input.groups(limit.groups()), limit.keys(), limit.count(), limit.offset()));
        }
        if (plan instanceof Window window) {
            return window(window);
        }
        if (plan instanceof Expand expand) {
            Unnested input = unnest(expand.input());
            return input.withPlan(expand.withInputs(List.of(input.plan())));
        }
        if (plan instanceof Recursion recursion) {
            return recursion(recursion);
        }
        if (plan instanceof UnionAll union) {
            return union(union);
        }
        if (plan instanceof With with) {
            Unnested definition = unnest(with.definition());
            definitions.put(with.id(), definition);
            Unnested body = unnest(with.body());
            return body.withPlan(new With(with.id(), definition.plan(), body.plan()));
        }
        if (plan instanceof SharedScan scan) {
            return sharedScan(scan);
        }
        if (plan instanceof Values values
                && !outerColumnsOf(Plans.expressionsOf(values)).isEmpty()) {
            return union(asUnion(values));
        }
        return Unnested.uncorrelated(plan);
    }

    /**
     * Gives each row of {@code left} the measures of an aggregate without groups. An outer value that has no input rows
     * has no group, and yet its count is 0, not NULL.
     */
    Plan attachTotals(Plan left, Map<Column, Column> standIns, Unnested input, Aggregate aggregate) {
        OuterMeasures measures = OuterMeasures.of(aggregate.measures(), factory);
        Plan grouped = new Aggregate(input.plan(), input.innerColumns(), measures.below());
        return Project.extend(
                new Join(Join.Kind.LEFT, left, grouped, And.of(input.matches(standIns))), measures.above());
    }

    private Unnested filter(Unnested input, Expression predicate) {
        List<Unnested.Binding> bindings = new ArrayList<>(input.bindings());
        List<Project.Assignment> copies = new ArrayList<>();
        List<Expression> rest = new ArrayList<>();
        for (Expression term : And.termsOf(predicate)) {
            Optional<Comparison> key = Terms.asKey(term, outer)
                    .filter(Terms::isSafe)
                    .filter(equality -> bindings.stream()
                            .noneMatch(binding -> binding.outer().equals(equality.right())));
            if (key.isPresent()) {
                Expression value = key.get().left();
                Column copy = factory.create(ExpressionText.of(value), value.type());
                copies.add(new Project.Assignment(copy, value));
                bindings.add(new Unnested.Binding(key.get().right(), key.get().operator(), copy));
            } else {
                rest.add(term);
            }
        }
        Unnested bound = new Unnested(
                Project.extend(input.plan(), copies), bindings, input.exact() && copies.isEmpty(), input.order());
        Unnested ready = prepare(bound, rest, false);
        return ready.withPlan(
                Plans.filter(ready.plan(), And.termsOf(And.of(rest).substitute(ready.standIns()))));
    }

    private Unnested project(Project project) {
        Unnested input = prepare(unnest(project.input()), Plans.expressionsOf(project), false);
        List<Column> kept =
                input.groups(input.order().stream().map(SortKey::column).toList());
        Map<Column, Column> standIns = input.standIns();
        return input.withPlan(Plans.mapExpressions(
                Plans.keeping(input.plan(), project.assignments(), kept),
                expression -> expression.substitute(standIns)));
    }

    private Unnested aggregate(Aggregate aggregate) {
        Unnested input = unnest(aggregate.input()).orderedBy(List.of());
        if (input.bindings().isEmpty() || !aggregate.groups().isEmpty()) {
            return input.withPlan(new Aggregate(input.plan(), input.groups(aggregate.groups()), aggregate.measures()));
        }
        Unnested values = domain.of(input.outerColumns());
        return values.withPlan(attachTotals(values.plan(), values.standIns(), input, aggregate));
    }

    private Unnested window(Window window) {
        Unnested input = prepare(
                unnest(window.input()),
                List.of(),
                window.items().stream().anyMatch(item -> item.call().canFail()));
        boolean reorders = !window.partitions().isEmpty() || !window.order().isEmpty();
        return input.withPlan(
                        new Window(input.plan(), input.groups(window.partitions()), window.order(), window.items()))
                .orderedBy(reorders ? window.order() : input.order());
    }

    /** The outer values travel through the rounds as further columns. */
    private Unnested recursion(Recursion recursion) {
        Set<Column> columns = new LinkedHashSet<>();
        for (Plan node : Plans.nodes(recursion)) {
            columns.addAll(outerColumnsOf(Plans.expressionsOf(node)));
            if (node instanceof SharedScan scan && definitions.containsKey(scan.id())) {
                columns.addAll(definitions.get(scan.id()).outerColumns());
            }
        }
        if (columns.isEmpty()) {
            return Unnested.uncorrelated(recursion);
        }
        Unnested seed = joinDomain(unnest(recursion.seed().plan()), columns);
        Unnested bound = new Unnested(recursion, rebind(seed), true, List.of());
        definitions.put(recursion.latestId(), bound);
        definitions.put(recursion.recurringId(), bound);
        Unnested step = joinDomain(unnest(recursion.step().plan()), columns);
        return bound.withPlan(new Recursion(
                recursion.latestId(),
                recursion.recurringId(),
                concat(recursion.output(), bound.innerColumns()),
                new UnionAll.Branch(seed.plan(), concat(recursion.seed().columns(), seed.innerColumns())),
                new UnionAll.Branch(step.plan(), concat(recursion.step().columns(), step.innerColumns())),
                recursion.distinct(),
                recursion.key().isEmpty() ? List.of() : bound.groups(recursion.key())));
    }

    private Unnested innerJoin(Join join) {
        Unnested left = unnest(join.left());
        Unnested right = unnest(join.right());
        List<Unnested.Binding> bindings = new ArrayList<>(left.bindings());
        List<Expression> agreements = new ArrayList<>();
        for (Unnested.Binding binding : right.bindings()) {
            left.bindings().stream()
                    .filter(other -> other.outer().equals(binding.outer()))
                    .findFirst()
                    .ifPresentOrElse(
                            other -> agreements.add(new Comparison(binding.operator(), other.inner(), binding.inner())),
                            () -> bindings.add(binding));
        }
        boolean exact = (left.exact() && bindings.size() == left.bindings().size())
                || (right.exact() && left.bindings().isEmpty());
        Plan pairs = Plans.rejoin(join, left.plan(), right.plan(), agreements);
        return filter(new Unnested(pairs, bindings, exact, List.of()), join.condition());
    }

    /** The left side carries the outer values, since it alone is in every row of the result. */
    private Unnested oneSidedJoin(Join join) {
        Unnested right = unnest(join.right());
        List<Expression> read = new ArrayList<>(Plans.expressionsOf(join));
        read.addAll(right.outerColumns());
        Unnested left = prepare(unnest(join.left()), read, join.kind() == Join.Kind.SINGLE);
        return left.withPlan(joinWithinEachValue(join, left, right));
    }

    /** Either side may be missing from a row, so both carry the outer values. */
    private Unnested fullJoin(Join join) {
        Unnested left = unnest(join.left());
        Unnested right = unnest(join.right());
        Set<Column> columns = outerColumnsOf(Plans.expressionsOf(join));
        columns.addAll(left.outerColumns());
        columns.addAll(right.outerColumns());
        if (columns.isEmpty()) {
            return Unnested.uncorrelated(join.withInputs(List.of(left.plan(), right.plan())));
        }
        left = joinDomain(left, columns);
        right = joinDomain(right, columns);
        List<Unnested.Binding> bindings = rebind(left);
        List<Project.Assignment> merged = new ArrayList<>();
        for (int index = 0; index < bindings.size(); index++) {
            List<Expression> sides = List.of(
                    left.bindings().get(index).inner(),
                    right.bindings().get(index).inner());
            merged.add(new Project.Assignment(bindings.get(index).inner(), new Coalesce(sides)));
        }
        return new Unnested(Project.extend(joinWithinEachValue(join, left, right), merged), bindings, true, List.of());
    }

    private static Join joinWithinEachValue(Join join, Unnested left, Unnested right) {
        Map<Column, Column> standIns = left.standIns();
        Join own = Plans.mapExpressions(join, expression -> expression.substitute(standIns));
        return Plans.rejoin(own, left.plan(), right.plan(), List.of(And.of(right.matches(standIns)), own.condition()));
    }

    private Unnested union(UnionAll union) {
        List<Unnested> inputs = union.inputs().stream().map(this::unnest).toList();
        if (inputs.stream().map(Unnester::shapeOf).distinct().count() > 1) {
            Set<Column> columns = new LinkedHashSet<>();
            inputs.forEach(input -> columns.addAll(input.outerColumns()));
            inputs = inputs.stream().map(input -> joinDomain(input, columns)).toList();
        }
        List<UnionAll.Branch> branches = new ArrayList<>();
        for (int index = 0; index < inputs.size(); index++) {
            Unnested input = inputs.get(index);
            branches.add(new UnionAll.Branch(
                    input.plan(), concat(union.branches().get(index).columns(), input.innerColumns())));
        }
        Unnested bound =
                new Unnested(union, rebind(inputs.get(0)), inputs.stream().allMatch(Unnested::exact), List.of());
        return bound.withPlan(new UnionAll(concat(union.output(), bound.innerColumns()), branches));
    }

    private Unnested sharedScan(SharedScan scan) {
        Unnested definition = definitions.get(scan.id());
        if (definition == null) {
            return Unnested.uncorrelated(scan);
        }
        Unnested bound = new Unnested(scan, rebind(definition), definition.exact(), List.of());
        return bound.withPlan(new SharedScan(
                scan.id(),
                concat(scan.output(), bound.innerColumns()),
                concat(scan.sources(), definition.innerColumns())));
    }

    private UnionAll asUnion(Values values) {
        List<UnionAll.Branch> branches = new ArrayList<>();
        for (List<Expression> row : values.rows()) {
            Project project = new Project(
                    Values.ONE_EMPTY_ROW,
                    IntStream.range(0, row.size())
                            .mapToObj(index -> new Project.Assignment(
                                    factory.copyOf(values.output().get(index)), row.get(index)))
                            .toList());
            branches.add(new UnionAll.Branch(project, project.output()));
        }
        return new UnionAll(values.output(), branches);
    }

    /** Joins the domain if the expressions need an outer value that the input lacks, or could fail on stray rows. */
    private Unnested prepare(Unnested input, List<Expression> expressions, boolean nodeCanFail) {
        Set<Column> needed = outerColumnsOf(expressions);
        boolean canFail = nodeCanFail || expressions.stream().anyMatch(Expression::canFail);
        if (!input.standIns().keySet().containsAll(needed)) {
            return joinDomain(input, needed);
        }
        return canFail && !input.exact() ? withoutStrayRows(input) : input;
    }

    /** Not by an inner join: bound by {@code month(o.day)}, a row would be repeated for every day of its month. */
    private Unnested withoutStrayRows(Unnested input) {
        Unnested values = domain.of(input.outerColumns());
        Plan kept = new Join(Join.Kind.SEMI, input.plan(), values.plan(), And.of(input.matches(values.standIns())));
        return new Unnested(kept, input.bindings(), true, input.order());
    }

    private Unnested joinDomain(Unnested input, Set<Column> needed) {
        Set<Column> columns = new LinkedHashSet<>(needed);
        columns.addAll(input.outerColumns());
        Unnested values = domain.of(columns);
        Plan joined = new Join(Join.Kind.INNER, input.plan(), values.plan(), And.of(input.matches(values.standIns())));
        return values.withPlan(joined).orderedBy(input.order());
    }

    private Set<Column> outerColumnsOf(List<Expression> expressions) {
        return expressions.stream()
                .flatMap(expression -> expression.columns().stream())
                .filter(outer::contains)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The same bindings on new columns. */
    private List<Unnested.Binding> rebind(Unnested input) {
        return input.bindings().stream()
                .map(binding -> binding.movedTo(factory.copyOf(binding.inner())))
                .toList();
    }

    /** What the bindings mean, whichever columns hold them. */
    private static List<Map.Entry<Expression, Comparison.Operator>> shapeOf(Unnested input) {
        return input.bindings().stream()
                .map(binding -> Map.entry(binding.outer(), binding.operator()))
                .toList();
    }

    private static List<Column> concat(List<Column> first, List<Column> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
