package dev.gluejdbc.optimizer;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.ExpressionText;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.optimizer.tree.UsedParts;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.DependentJoin;
import dev.gluejdbc.plan.Expand;
import dev.gluejdbc.plan.Filter;
import dev.gluejdbc.plan.GroupLimit;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Limit;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.plan.Recursion;
import dev.gluejdbc.plan.SharedScan;
import dev.gluejdbc.plan.Sort;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.plan.TopN;
import dev.gluejdbc.plan.Unnest;
import dev.gluejdbc.plan.Values;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.plan.With;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.ScanRequest;
import dev.gluejdbc.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes a plan as EXPLAIN shows it: a line for each node, with its inputs indented below. It touches no data. */
public final class PlanText {
    private final UsedParts usedParts;
    private final BiFunction<TableScan, ScanRequest, Map<String, String>> scanDetails;
    private final List<Line> lines = new ArrayList<>();
    private final Map<Column, String> labels = new HashMap<>();
    private final Map<String, Integer> namesakes = new HashMap<>();
    private final Map<Integer, Integer> sharedNumbers = new HashMap<>();

    /** An indented line, and the node that it heads; none for a line of details. */
    public record Line(String text, Optional<Plan> node) {}

    private PlanText(UsedParts usedParts, BiFunction<TableScan, ScanRequest, Map<String, String>> scanDetails) {
        this.usedParts = usedParts;
        this.scanDetails = scanDetails;
    }

    public static String of(Query query, QueryContext context) {
        return lines(
                        query,
                        (scan, request) -> scan.table().scan(request, context).explain())
                .stream()
                .map(line -> line.text() + "\n")
                .collect(Collectors.joining());
    }

    /** The lines, with the labelled values that the function gives below each scan. */
    public static List<Line> lines(Query query, BiFunction<TableScan, ScanRequest, Map<String, String>> scanDetails) {
        PlanText writer = new PlanText(new UsedParts(query), scanDetails);
        writer.labelColumns(query.plan());
        writer.write(query.plan(), 0);
        return writer.lines;
    }

    /** In the order in which they are made, so that of two columns x it is the later table's that is x#2. */
    private void labelColumns(Plan plan) {
        plan.inputs().forEach(this::labelColumns);
        plan.output().forEach(this::label);
    }

    private void write(Plan plan, int depth) {
        line(depth, heading(plan), Optional.of(plan));
        if (plan instanceof TableScan scan) {
            details(scan).forEach((label, value) -> line(depth + 1, label + ": " + value, Optional.empty()));
        }
        plan.inputs().forEach(input -> write(input, depth + 1));
    }

    private Map<String, String> details(TableScan scan) {
        Map<String, String> details = new LinkedHashMap<>();
        if (!scan.filters().isEmpty()) {
            details.put("Filters", terms(And.of(scan.filters())));
        }
        scan.limit().ifPresent(rows -> details.put("Limit", Long.toString(rows)));
        Map<Integer, Type> parts = usedParts.of(scan);
        if (!parts.isEmpty()) {
            details.put(
                    "Fields",
                    list(
                            List.copyOf(parts.entrySet()),
                            part -> label(scan.columns().get(part.getKey())) + " " + part.getValue()));
        }
        details.putAll(scanDetails.apply(scan, scan.request(parts)));
        return details;
    }

    private String heading(Plan plan) {
        if (plan instanceof TableScan scan) {
            return "Scan " + scan.table().description() + " " + columns(scan.output());
        }
        if (plan instanceof Values values) {
            return "Values " + columns(values.output()) + ", " + values.rows().size()
                    + (values.rows().size() == 1 ? " row" : " rows");
        }
        if (plan instanceof Filter filter) {
            return "Filter " + terms(filter.predicate());
        }
        if (plan instanceof Project project) {
            return "Project " + list(project.assignments(), this::assignment);
        }
        if (plan instanceof Aggregate aggregate) {
            return "Aggregate " + list(aggregate.measures(), this::measure)
                    + (aggregate.groups().isEmpty() ? "" : " by " + columns(aggregate.groups()));
        }
        if (plan instanceof Join join) {
            return join(join);
        }
        if (plan instanceof DependentJoin dependent) {
            return "Dependent " + join(dependent.join());
        }
        if (plan instanceof Sort sort) {
            return "Sort " + list(sort.keys(), this::key);
        }
        if (plan instanceof TopN top) {
            return "Top " + window(top.count(), top.offset()) + " by " + list(top.keys(), this::key);
        }
        if (plan instanceof Limit limit) {
            return "Limit " + window(limit.count(), limit.offset());
        }
        if (plan instanceof GroupLimit limit) {
            return "Top " + window(limit.count(), limit.offset()) + " by " + list(limit.keys(), this::key)
                    + " for each " + columns(limit.groups());
        }
        if (plan instanceof Unnest unnest) {
            return "Unnest " + list(unnest.items(), item -> label(item.element()) + " := " + spell(item.list()))
                    + unnest.ordinal()
                            .map(ordinal -> ", numbered by " + label(ordinal))
                            .orElse("")
                    + (unnest.keepsEmpty() ? ", keeping empty lists" : "");
        }
        if (plan instanceof Window window) {
            return "Window " + list(window.items(), this::call) + " by " + list(window.order(), this::key)
                    + " for each " + columns(window.partitions());
        }
        if (plan instanceof Expand expand) {
            return "Expand " + list(expand.keys(), key -> label(key.masked()) + " := " + label(key.source())) + " into "
                    + expand.sets().size() + " grouping sets";
        }
        if (plan instanceof Recursion recursion) {
            return "Recursion #" + sharedNumber(recursion.latestId()) + " " + columns(recursion.output())
                    + (recursion.distinct() ? ", distinct" : "")
                    + (recursion.key().isEmpty() ? "" : ", key " + columns(recursion.key()));
        }
        if (plan instanceof With with) {
            return "With #" + sharedNumber(with.id());
        }
        if (plan instanceof SharedScan scan) {
            return "Read #" + sharedNumber(scan.id()) + " " + columns(scan.sources()) + " as " + columns(scan.output());
        }
        return "Union all " + columns(plan.output());
    }

    private String join(Join join) {
        String kind = join.kind().name();
        return kind.charAt(0) + kind.substring(1).toLowerCase(Locale.ROOT) + " join"
                + (join.condition().equals(Literal.TRUE) ? "" : " on " + terms(join.condition()))
                + join.mark()
                        .map(mark -> ", " + label(mark.column()) + " := any " + spell(mark.test()))
                        .orElse("")
                + (join.build() == Join.Side.LEFT ? ", build left" : ", build right");
    }

    private String assignment(Project.Assignment assignment) {
        Column column = assignment.column();
        return label(column) + (column.equals(assignment.expression()) ? "" : " := " + spell(assignment.expression()));
    }

    private String measure(Aggregate.Measure measure) {
        String arguments = measure.arguments().stream().map(this::label).collect(Collectors.joining(", "));
        return label(measure.column()) + " := " + measure.function().name() + (measure.distinct() ? "(DISTINCT " : "(")
                + arguments + ")"
                + measure.filter()
                        .map(filter -> " FILTER (" + label(filter) + ")")
                        .orElse("");
    }

    private String call(Window.Item item) {
        return label(item.column()) + " := " + item.call().name()
                + item.call().arguments().stream().map(this::label).collect(Collectors.joining(", ", "(", ")"));
    }

    private String key(SortKey key) {
        return label(key.column()) + (key.descending() ? " DESC" : "") + (key.nullsFirst() ? " NULLS FIRST" : "");
    }

    private static String window(long count, long offset) {
        return (count == Limit.ALL ? "all" : Long.toString(count)) + (offset == 0 ? "" : " offset " + offset);
    }

    private String terms(Expression predicate) {
        return predicate instanceof And and
                ? and.terms().stream().map(this::spell).collect(Collectors.joining(" AND "))
                : spell(predicate);
    }

    private String columns(List<Column> columns) {
        return list(columns, this::label);
    }

    private static <T> String list(List<T> items, Function<T, String> spelling) {
        return items.stream().map(spelling).collect(Collectors.joining(", ", "[", "]"));
    }

    private String spell(Expression expression) {
        return ExpressionText.of(expression, this::label);
    }

    private String label(Column column) {
        return labels.computeIfAbsent(column, key -> {
            int number = namesakes.merge(column.name(), 1, Integer::sum);
            return number == 1 ? column.name() : column.name() + "#" + number;
        });
    }

    private int sharedNumber(int id) {
        sharedNumbers.putIfAbsent(id, sharedNumbers.size() + 1);
        return sharedNumbers.getOrDefault(id, 0);
    }

    private void line(int depth, String content, Optional<Plan> node) {
        lines.add(new Line("  ".repeat(depth) + content, node));
    }
}
