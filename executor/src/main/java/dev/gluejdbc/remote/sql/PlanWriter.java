package dev.gluejdbc.remote.sql;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Expand;
import dev.gluejdbc.plan.Filter;
import dev.gluejdbc.plan.GroupLimit;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Limit;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Query;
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
import dev.gluejdbc.runtime.Settings;
import dev.gluejdbc.trino.Untranslatable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Walks a plan that has no correlation, and writes the nodes that need no writer of their own. */
final class PlanWriter {
    private final Target target;
    private final ColumnFactory factory;
    private final Steps steps;
    private final Conditions conditions;
    private final SourceWriter sources;
    private final JoinWriter joins;
    private final AggregateWriter aggregates;
    private final WindowWriter windows;
    private final LimitWriter limits;
    private final Map<Integer, Steps.Step> shared = new HashMap<>();
    private final Map<String, Integer> draws = new HashMap<>();

    private PlanWriter(Query query, Target target, ColumnFactory factory, Settings settings) {
        this.target = target;
        this.factory = factory;
        Ties ties = new Ties(new ColumnUses(query), Repeatability.check(query.plan()), settings);
        steps = new Steps(new Names(SourceWriter.foreignSql(query.plan(), target)));
        conditions = new Conditions(steps, factory);
        sources = new SourceWriter(steps, conditions, target, factory);
        joins = new JoinWriter(steps, conditions, factory, this::write);
        aggregates = new AggregateWriter(steps, ties, this::write);
        windows = new WindowWriter(steps, ties, factory, settings.get(Settings.TIME_ZONE));
        limits = new LimitWriter(steps, ties, factory);
    }

    static String write(Query query, Target target, ColumnFactory factory, Settings settings) {
        return new PlanWriter(query, target, factory, settings).result(query);
    }

    private String result(Query query) {
        Select select = write(query.plan());
        boolean isSorted = select.phase() == Select.Phase.LIMITED && select.refersTo(query.columns());
        if (!isSorted) {
            select = steps.reading(select, query.columns(), select.order());
            select.addOrderBy(select.order());
        }
        List<String> labels = Names.labels(query.names());
        List<String> items = new ArrayList<>();
        for (Column column : query.columns()) {
            items.add(Names.item(target.encode(select.sql(column), column.type()), labels.get(items.size())));
        }
        return steps.around(select.lines(items));
    }

    private Select write(Plan plan) {
        if (plan instanceof TableScan scan) {
            return Conditions.apartFromScan(sources.scan(scan), scan);
        } else if (plan instanceof Values values) {
            return sources.values(values);
        } else if (plan instanceof Unnest unnest) {
            return sources.unnest(write(unnest.input()), unnest);
        } else if (plan instanceof Filter filter) {
            return conditions.filter(write(filter.input()), And.termsOf(filter.predicate()), summaries(filter.input()));
        } else if (plan instanceof Project project) {
            return project(write(project.input()), project);
        } else if (plan instanceof Join join) {
            return aggregates.withEmptySets(join).orElseGet(() -> joins.write(join));
        } else if (plan instanceof Aggregate aggregate) {
            return aggregates.write(aggregate);
        } else if (plan instanceof Expand expand) {
            return aggregates.repeat(expand);
        } else if (plan instanceof Window window) {
            return windows.write(write(window.input()), window);
        } else if (plan instanceof GroupLimit limit) {
            return limits.write(sort(write(limit.input()), limit.keys()), limit);
        } else if (plan instanceof Sort sort) {
            return sort(write(sort.input()), sort.keys());
        } else if (plan instanceof TopN top) {
            return limits.write(sort(write(top.input()), top.keys()), top, top.count(), top.offset());
        } else if (plan instanceof Limit limit) {
            return limits.write(write(limit.input()), limit, limit.count(), limit.offset());
        } else if (plan instanceof UnionAll union) {
            return union(union);
        } else if (plan instanceof With with) {
            shared.put(with.id(), steps.define(write(with.definition())));
            return write(with.body());
        } else if (plan instanceof SharedScan scan) {
            return read(scan);
        }
        throw new Untranslatable("the query is recursive, and Trino allows a recursion only a few rounds");
    }

    /** What an aggregation or a window has made of the rows. */
    private static Set<Column> summaries(Plan plan) {
        if (plan instanceof Aggregate aggregate) {
            return Set.copyOf(
                    aggregate.measures().stream().map(Aggregate.Measure::column).toList());
        }
        return plan instanceof Window window
                ? Set.copyOf(window.items().stream().map(Window.Item::column).toList())
                : Set.of();
    }

    private Select project(Select input, Project project) {
        List<Expression> computed = Plans.expressionsOf(project).stream()
                .filter(expression -> !(expression instanceof Column))
                .toList();
        // A value that gets a second name would otherwise be written twice.
        List<Column> read = Plans.computedBy(project).stream()
                .flatMap(assignment -> assignment.expression().columns().stream())
                .toList();
        Select select = computed.isEmpty() && input.refersTo(read) ? input : steps.reading(input, read);
        Map<Column, Value> values = new LinkedHashMap<>();
        for (Project.Assignment assignment : project.assignments()) {
            Expression expression = assignment.expression();
            conditions.noteDefinition(assignment.column(), expression);
            values.put(assignment.column(), value(select, expression));
        }
        select.replaceValues(values);
        return select;
    }

    private Value value(Select select, Expression expression) {
        if (expression instanceof Column column) {
            return select.value(column);
        }
        String sql = select.sql(expression);
        if (!expression.isVolatile()) {
            return new Value(sql, Value.Kind.EXPRESSION);
        }
        // Trino computes the items of a select list that are written alike only once, even uuid().
        int draw = draws.merge(sql, 1, Integer::sum);
        return new Value(draw == 1 ? sql : "IF(%s > 1, %s)".formatted(draw, sql), Value.Kind.ONCE);
    }

    /** It writes nothing yet. A LIMIT has said its own order, and so must end before the next one begins. */
    private Select sort(Select input, List<SortKey> keys) {
        Select select = input.phase() == Select.Phase.LIMITED ? steps.close(input) : input;
        select.setOrder(select.orderAfter(keys));
        return select;
    }

    private Select union(UnionAll union) {
        List<String> lines = new ArrayList<>();
        Lineage lineage = Lineage.CONSTANTS;
        for (UnionAll.Branch branch : union.branches()) {
            Select select = write(branch.plan());
            boolean repeatsColumn =
                    Set.copyOf(branch.columns()).size() < branch.columns().size();
            if (select.phase() == Select.Phase.LIMITED || (repeatsColumn && !select.refersTo(branch.columns()))) {
                select = steps.close(select);
            }
            if (!lines.isEmpty()) {
                lines.add("UNION ALL");
            }
            lines.addAll(select.lines(select.sql(branch.columns())));
            lineage = lineage.plus(select.lineage());
            Plans.zip(union.output(), branch.columns()).forEach(conditions::noteDefinition);
        }
        return steps.define("union", union.output(), lines, lineage);
    }

    private Select read(SharedScan scan) {
        Steps.Step step = Objects.requireNonNull(shared.get(scan.id()));
        Map<Column, Column> columns = new LinkedHashMap<>();
        for (int index = 0; index < scan.output().size(); index++) {
            columns.put(scan.output().get(index), scan.sources().get(index));
        }
        List<SortKey> order = new ArrayList<>();
        for (SortKey key : step.order()) {
            Column copy = factory.copyOf(key.column());
            columns.put(copy, key.column());
            order.add(key.by(copy));
        }
        columns.forEach(conditions::noteDefinition);
        Select select = steps.read(step, columns);
        select.setOrder(order);
        return select;
    }
}
