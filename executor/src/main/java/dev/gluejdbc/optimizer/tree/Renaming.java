package dev.gluejdbc.optimizer.tree;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.DependentJoin;
import dev.gluejdbc.plan.Expand;
import dev.gluejdbc.plan.GroupLimit;
import dev.gluejdbc.plan.Join;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Replaces columns by others of the same types, both where they are made and where they are read. */
public final class Renaming {
    private final Map<Column, Column> replacements;

    /** The map is not copied, so its owner may add to it between calls. */
    public Renaming(Map<Column, Column> replacements) {
        this.replacements = replacements;
    }

    /** Replaces every column that the plan makes by a new one. */
    public static Renaming toCopies(Plan plan, ColumnFactory factory) {
        Map<Column, Column> copies = new HashMap<>();
        for (Plan node : Plans.nodes(plan)) {
            List<Column> made = node instanceof TableScan table ? table.columns() : node.output();
            made.forEach(column -> copies.computeIfAbsent(column, factory::copyOf));
        }
        return new Renaming(copies);
    }

    public Column column(Column column) {
        return replacements.getOrDefault(column, column);
    }

    public List<Column> columns(List<Column> columns) {
        return columns.stream().map(this::column).toList();
    }

    public Plan tree(Plan plan) {
        return Plans.bottomUp(plan, this::node);
    }

    /** The same for columns that the plan yields. No WITH query in it knows those, so these are not copied. */
    public Plan results(Plan plan) {
        return plan instanceof With with
                ? new With(with.id(), with.definition(), results(with.body()))
                : node(plan.mapInputs(this::results));
    }

    /** Leaves the inputs as they are. Two columns that become one are listed once. */
    public Plan node(Plan node) {
        if (node instanceof TableScan scan) {
            List<Expression> filters =
                    scan.filters().stream().map(this::expression).toList();
            return new TableScan(scan.table(), columns(scan.columns()), columns(scan.output()), filters, scan.limit());
        }
        if (node instanceof Project project) {
            return new Project(
                    project.input(),
                    project.assignments().stream()
                            .map(each -> new Project.Assignment(column(each.column()), expression(each.expression())))
                            .distinct()
                            .toList());
        }
        if (node instanceof Aggregate aggregate) {
            return new Aggregate(
                    aggregate.input(),
                    distinct(aggregate.groups()),
                    aggregate.measures().stream().map(this::measure).toList());
        }
        if (node instanceof Join join) {
            return join(join);
        }
        if (node instanceof DependentJoin dependent) {
            return new DependentJoin(join(dependent.join()));
        }
        if (node instanceof Sort sort) {
            return new Sort(sort.input(), keys(sort.keys()));
        }
        if (node instanceof TopN top) {
            return new TopN(top.input(), keys(top.keys()), top.count(), top.offset());
        }
        if (node instanceof GroupLimit limit) {
            return new GroupLimit(
                    limit.input(), distinct(limit.groups()), keys(limit.keys()), limit.count(), limit.offset());
        }
        if (node instanceof UnionAll union) {
            return new UnionAll(
                    columns(union.output()),
                    union.branches().stream().map(this::branch).toList());
        }
        if (node instanceof Recursion recursion) {
            return new Recursion(
                    recursion.latestId(),
                    recursion.recurringId(),
                    columns(recursion.output()),
                    branch(recursion.seed()),
                    branch(recursion.step()),
                    recursion.distinct(),
                    columns(recursion.key()));
        }
        if (node instanceof Window window) {
            return new Window(
                    window.input(),
                    distinct(window.partitions()),
                    keys(window.order()),
                    window.items().stream()
                            .map(item -> new Window.Item(
                                    column(item.column()), item.call().mapColumns(this::column)))
                            .toList());
        }
        if (node instanceof Expand expand) {
            return new Expand(
                    expand.input(),
                    expand.keys().stream()
                            .map(key -> new Expand.Key(column(key.source()), column(key.masked())))
                            .toList(),
                    column(expand.setNumber()),
                    expand.sets());
        }
        if (node instanceof Unnest unnest) {
            List<Unnest.Item> items = unnest.items().stream()
                    .map(item -> new Unnest.Item(column(item.element()), expression(item.list())))
                    .toList();
            return new Unnest(unnest.input(), items, unnest.ordinal().map(this::column), unnest.keepsEmpty());
        }
        if (node instanceof SharedScan scan) {
            return new SharedScan(scan.id(), columns(scan.output()), columns(scan.sources()));
        }
        Plan renamed = node instanceof Values values ? new Values(columns(values.output()), values.rows()) : node;
        return Plans.mapExpressions(renamed, this::expression);
    }

    private UnionAll.Branch branch(UnionAll.Branch branch) {
        return new UnionAll.Branch(branch.plan(), columns(branch.columns()));
    }

    private Join join(Join join) {
        Optional<Join.Mark> mark = join.mark().map(old -> new Join.Mark(column(old.column()), expression(old.test())));
        return new Join(join.kind(), join.left(), join.right(), expression(join.condition()), mark, join.build());
    }

    public Aggregate.Measure measure(Aggregate.Measure measure) {
        return new Aggregate.Measure(
                column(measure.column()),
                measure.function(),
                columns(measure.arguments()),
                measure.distinct(),
                measure.filter().map(this::column));
    }

    private List<SortKey> keys(List<SortKey> keys) {
        return keys.stream().map(key -> key.by(column(key.column()))).toList();
    }

    private List<Column> distinct(List<Column> columns) {
        return columns.stream().map(this::column).distinct().toList();
    }

    private Expression expression(Expression expression) {
        return expression.substitute(replacements);
    }
}
