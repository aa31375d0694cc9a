package dev.gluejdbc.execution;

import dev.gluejdbc.execution.aggregate.AggregateNode;
import dev.gluejdbc.execution.aggregate.GroupingSetsNode;
import dev.gluejdbc.execution.join.JoinKey;
import dev.gluejdbc.execution.join.JoinNode;
import dev.gluejdbc.execution.join.JoinShape;
import dev.gluejdbc.execution.join.KeptBuild;
import dev.gluejdbc.execution.pipeline.LimitNode;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.execution.sort.Cutoff;
import dev.gluejdbc.execution.sort.SortNode;
import dev.gluejdbc.execution.sort.SplitOrder;
import dev.gluejdbc.execution.sort.TopNNode;
import dev.gluejdbc.execution.window.NumberingNode;
import dev.gluejdbc.execution.window.WindowNode;
import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.ColumnList;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.optimizer.tree.UsedParts;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.Expand;
import dev.gluejdbc.plan.Filter;
import dev.gluejdbc.plan.GroupLimit;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Limit;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Recursion;
import dev.gluejdbc.plan.SharedScan;
import dev.gluejdbc.plan.Sort;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.plan.TopN;
import dev.gluejdbc.plan.UnionAll;
import dev.gluejdbc.plan.Unnest;
import dev.gluejdbc.plan.Values;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.plan.With;
import dev.gluejdbc.runtime.QueryContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns a plan into nodes, telling each which columns its parent reads so that it copies no others. */
final class PhysicalPlanner {
    private final UsedParts usedParts;
    private final QueryContext context;
    private final QueryProfile profile;
    private final Lookahead lookahead;
    private final ScanAdvice advice;

    /** What yields the rows of each With and recursion in reach. */
    private final Map<Integer, Node> shared = new HashMap<>();
    /** In a recursion's step, the joins whose build side is the same in each round. */
    private final IdentityHashMap<Plan, KeptBuild> keptBuilds = new IdentityHashMap<>();

    /** Negative, so as not to meet the plan's own. */
    private int nextColumnId = -1;

    PhysicalPlanner(UsedParts usedParts, Lookahead lookahead, QueryContext context, QueryProfile profile) {
        this.lookahead = lookahead;
        this.advice = new ScanAdvice(context);
        this.usedParts = usedParts;
        this.profile = profile;
        this.context = context;
    }

    /** A node whose layout holds at least the wanted columns, which are distinct and among the plan's output. */
    Node plan(Plan plan, List<Column> wanted) {
        return profile.measure(plan, node(plan, ColumnList.of(wanted)));
    }

    private Node node(Plan plan, List<Column> wanted) {
        if (plan instanceof TableScan scan) {
            return scan(scan, wanted);
        }
        if (plan instanceof Values values) {
            return new ValuesNode(values);
        }
        if (plan instanceof Filter filter) {
            Node input = plan(
                    filter.input(), Layouts.union(wanted, filter.predicate().columns()));
            return new FilterNode(input, filter.predicate(), wanted);
        }
        if (plan instanceof Project project) {
            return project(project, wanted);
        }
        if (plan instanceof Aggregate aggregate) {
            return aggregate(aggregate);
        }
        if (plan instanceof Join join) {
            return join(join, wanted, Optional.empty());
        }
        if (plan instanceof UnionAll union) {
            return union(union, wanted);
        }
        if (plan instanceof Unnest unnest) {
            List<Column> repeated = Layouts.retain(unnest.input().output(), wanted);
            List<Column> read =
                    Layouts.union(repeated, columnsOf(unnest.items().stream().map(Unnest.Item::list)));
            return new UnnestNode(plan(unnest.input(), read), unnest, repeated);
        }
        if (plan instanceof With with) {
            SharedRows rows =
                    new SharedRows(plan(with.definition(), with.definition().output()));
            shared.put(with.id(), rows.reader());
            return rows.within(plan(with.body(), wanted));
        }
        if (plan instanceof SharedScan scan) {
            Node all = Objects.requireNonNull(shared.get(scan.id()));
            return rename(all, scan.sources(), scan.output(), wanted);
        }
        if (plan instanceof Expand expand) {
            return new ExpandNode(plan(expand.input(), withRead(wanted, expand)), expand);
        }
        if (plan instanceof Recursion recursion) {
            return recursion(recursion);
        }
        return order(plan, wanted);
    }

    /** The wanted columns of a node's only input, and those that the node reads. */
    private static List<Column> withRead(List<Column> wanted, Plan node) {
        return Layouts.union(Layouts.retain(node.inputs().get(0).output(), wanted), Plans.columnsNamedBy(node));
    }

    /** A node runs once, so each round plans the step again. That happens on a worker, and so in a planner of its own. */
    private Node recursion(Recursion recursion) {
        Map<Integer, Node> enclosing = Map.copyOf(shared);
        List<Column> output = recursion.output();
        IdentityHashMap<Plan, KeptBuild> kept = new IdentityHashMap<>();
        Plans.nodes(recursion.step().plan()).stream()
                .filter(node -> node instanceof Join join && recursion.isInvariant(join.buildInput()))
                .forEach(join -> kept.put(join, new KeptBuild()));
        return new RecursionNode(
                recursion, branch(recursion.seed(), output, output), kept.values(), (latest, recurring) -> {
                    PhysicalPlanner round = new PhysicalPlanner(usedParts, lookahead, context, profile);
                    round.keptBuilds.putAll(kept);
                    round.shared.putAll(enclosing);
                    round.shared.putAll(Map.of(recursion.latestId(), latest, recursion.recurringId(), recurring));
                    return round.branch(recursion.step(), output, output);
                });
    }

    private Node aggregate(Aggregate aggregate) {
        if (aggregate.input() instanceof Expand expand && GroupingSetsNode.suits(aggregate, expand)) {
            return new GroupingSetsNode(
                    aggregate,
                    expand,
                    plan(expand.input(), withRead(List.of(), GroupingSetsNode.finest(aggregate, expand))));
        }

        advice.note(aggregate);
        Plan input = aggregate.dependsOnOrder() ? inOrder(aggregate.input()) : aggregate.input();
        return new AggregateNode(aggregate, plan(input, withRead(List.of(), aggregate)));
    }

    /** A limit hands its rows on in order and as one split, while its input still runs on all workers. */
    private static Plan inOrder(Plan plan) {
        return new Limit(plan, Limit.ALL, 0);
    }

    private Node order(Plan plan, List<Column> wanted) {
        if (plan instanceof Limit limit) {
            return new LimitNode(plan(limit.input(), wanted), limit.offset(), limit.count(), wanted);
        }
        if (plan instanceof Sort sort) {
            return SortNode.of(plan(sort.input(), withRead(wanted, sort)), sort.keys(), wanted);
        }
        if (plan instanceof Window window && NumberingNode.suits(window)) {
            return new NumberingNode(
                    plan(inOrder(window.input()), withRead(wanted, window)),
                    window.items().get(0).column());
        }
        if (plan instanceof Window window) {
            return new WindowNode(
                    window,
                    plan(window.input(), withRead(wanted, window)),
                    Layouts.retain(window.input().output(), wanted));
        }
        if (plan instanceof TopN top) {
            SplitOrder splitOrder = new SplitOrder();
            Cutoff cutoff = advice.cutoffFor(top, splitOrder);
            return new TopNNode(top, plan(top.input(), withRead(wanted, top)), wanted, cutoff, splitOrder);
        }
        if (plan instanceof GroupLimit limit) {
            List<Column> read = withRead(wanted, limit);
            Node input = limit.input() instanceof Join join && limit.wantsNearestPartnerOf(join)
                    ? profile.measure(
                            join, join(join, read, Optional.of(limit.keys().get(0))))
                    : plan(limit.input(), read);
            return SortNode.of(limit, input, wanted);
        }
        throw new IllegalArgumentException(
                "The optimizer left a " + plan.getClass().getSimpleName());
    }

    private Node scan(TableScan plan, List<Column> wanted) {
        Optional<Gauge> gauge = profile.gauge(plan);
        QueryContext metered = gauge.map(own -> context.with(own.meter())).orElse(context);
        ScanNode narrow = new ScanNode(plan, wanted, usedParts.of(plan), advice, metered);
        if (plan.filters().isEmpty() || narrow.appliesFilters()) {
            return narrow.prepared(gauge, lookahead);
        }
        Expression predicate = And.of(plan.filters());
        ScanNode wide =
                new ScanNode(plan, Layouts.union(wanted, predicate.columns()), usedParts.of(plan), advice, metered);
        return new FilterNode(wide.prepared(gauge, lookahead), predicate, wanted);
    }

    private Node project(Project project, List<Column> wanted) {
        Set<Column> kept = Set.copyOf(wanted);
        List<Project.Assignment> assignments = project.assignments().stream()
                .filter(assignment -> kept.contains(assignment.column()))
                .toList();
        List<Column> read = columnsOf(assignments.stream().map(Project.Assignment::expression));
        return new ProjectNode(plan(project.input(), read), assignments);
    }

    private Node join(Join join, List<Column> wanted, Optional<SortKey> nearestBy) {
        JoinShape shape = JoinShape.of(join, nearestBy);
        List<Column> keyColumns = columnsOf(shape.keys().stream().flatMap(key -> Stream.of(key.probe(), key.build())));
        List<Column> read = Layouts.union(Layouts.union(wanted, shape.pairColumns()), keyColumns);
        Node left = plan(join.left(), Layouts.retain(join.left().output(), read));
        Node right = plan(join.right(), Layouts.retain(join.right().output(), read));
        Node build = join.build() == Join.Side.LEFT ? left : right;
        Node probe = join.build() == Join.Side.LEFT ? right : left;

        List<Project.Assignment> assignments = new ArrayList<>(
                build.layout().stream().map(Project.Assignment::keep).toList());
        List<Column> buildKeys = new ArrayList<>();
        for (JoinKey key : shape.keys()) {
            if (key.build() instanceof Column column) {
                buildKeys.add(column);
            } else {
                Column computed = new Column(nextColumnId--, "key", key.build().type());
                assignments.add(new Project.Assignment(computed, key.build()));
                buildKeys.add(computed);
            }
        }
        Node keyed = assignments.size() == build.layout().size() ? build : new ProjectNode(build, assignments);
        return new JoinNode(
                shape, probe, keyed, buildKeys, join.mark().map(Join.Mark::column), wanted, keptBuilds.get(join));
    }

    private Node union(UnionAll union, List<Column> wanted) {
        return new UnionNode(
                union.branches().stream()
                        .map(branch -> branch(branch, union.output(), wanted))
                        .toList(),
                wanted);
    }

    private Node branch(UnionAll.Branch branch, List<Column> output, List<Column> wanted) {
        List<Column> read = Arrays.stream(Layouts.positions(wanted, output))
                .mapToObj(branch.columns()::get)
                .distinct()
                .toList();
        return rename(plan(branch.plan(), read), branch.columns(), output, wanted);
    }

    /** The wanted ones of {@code targets}, each a copy of the source at its position. */
    private static Node rename(Node input, List<Column> sources, List<Column> targets, List<Column> wanted) {
        List<Project.Assignment> assignments = Arrays.stream(Layouts.positions(wanted, targets))
                .mapToObj(position -> new Project.Assignment(targets.get(position), sources.get(position)))
                .toList();
        return new ProjectNode(input, assignments);
    }

    private static List<Column> columnsOf(Stream<Expression> expressions) {
        return expressions
                .flatMap(expression -> expression.columns().stream())
                .distinct()
                .toList();
    }
}
