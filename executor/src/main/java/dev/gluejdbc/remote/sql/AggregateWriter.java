package dev.gluejdbc.remote.sql;

import static java.util.stream.Collectors.joining;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.function.aggregate.Ordered;
import dev.gluejdbc.optimizer.tree.Terms;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.Expand;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Values;
import dev.gluejdbc.trino.TrinoAggregate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes GROUP BY, with its grouping sets. */
record AggregateWriter(Steps steps, Ties ties, Function<Plan, Select> writer) {
    /** A longer argument gets a step of its own, since many measures may repeat it. */
    private static final int MAX_INLINED_LENGTH = 300;

    /** Trino's limits for {@code grouping(...)} and for {@code max-grouping-sets}. */
    private static final int MAX_GROUPING_KEYS = 63;

    private static final int MAX_GROUPING_SETS = 2048;

    Select write(Aggregate aggregate) {
        Expand expand = groupingSets(aggregate).orElse(null);
        if (expand != null) {
            Select select = bySets(aggregate, expand);
            if (expand.sets().contains(Set.<Integer>of())) {
                select.addClause("HAVING count(*) > 0");
            }
            return select;
        }
        Select select = prepare(writer.apply(aggregate.input()), aggregate, aggregate.groups());
        if (!aggregate.groups().isEmpty()) {
            select.addClause("GROUP BY " + String.join(", ", select.groupingKeys(aggregate.groups())));
        }
        return measure(select, aggregate);
    }

    /** The binder's join that gives a set without keys its row for an empty input. Trino's GROUPING SETS do that unasked. */
    Optional<Select> withEmptySets(Join join) {
        if (!(join.kind() == Join.Kind.FULL
                && join.left() instanceof Aggregate aggregate
                && join.right() instanceof Values expected)) {
            return Optional.empty();
        }
        return groupingSets(aggregate)
                .filter(expand -> expand.added().containsAll(aggregate.groups())
                        && expected.output().size() == 1
                        && Terms.equatedColumns(join.condition()).contains(expand.setNumber()))
                .map(expand -> {
                    Select select = bySets(aggregate, expand);
                    select.put(expected.output().get(0), select.value(expand.setNumber()));
                    return select;
                });
    }

    /** For sets that GROUPING SETS cannot express or tell apart. */
    Select repeat(Expand expand) {
        Select select = steps.joinable(writer.apply(expand.input()));
        String alias = steps.alias("sets");
        List<String> numbers = IntStream.range(0, expand.sets().size())
                .mapToObj(AggregateWriter::number)
                .toList();
        Select sets = new Select(
                "sets", "(VALUES " + String.join(", ", numbers) + ") AS " + alias + " (number)", Lineage.CONSTANTS);
        sets.put(expand.setNumber(), new Value(alias + ".number", Value.Kind.REFERENCE));
        select.join("CROSS JOIN", sets, "");
        for (int index = 0; index < expand.keys().size(); index++) {
            int key = index;
            String having = IntStream.range(0, expand.sets().size())
                    .filter(set -> expand.sets().get(set).contains(key))
                    .mapToObj(Integer::toString)
                    .collect(joining(", "));
            String masked = "IF(%s IN (%s), %s)"
                    .formatted(
                            select.sql(expand.setNumber()),
                            having,
                            select.sql(expand.keys().get(key).source()));
            select.put(expand.keys().get(key).masked(), new Value(masked, Value.Kind.EXPRESSION));
        }
        return select;
    }

    private static Optional<Expand> groupingSets(Aggregate aggregate) {
        return aggregate.input() instanceof Expand expand
                        && aggregate.groups().containsAll(expand.added())
                        && !expand.keys().isEmpty()
                        && expand.keys().size() <= MAX_GROUPING_KEYS
                        && expand.sets().size() <= MAX_GROUPING_SETS
                        && Set.copyOf(expand.sets()).size() == expand.sets().size()
                ? Optional.of(expand)
                : Optional.empty();
    }

    private Select bySets(Aggregate aggregate, Expand expand) {
        Select select = steps.reading(writer.apply(expand.input()), Plans.columnsNamedBy(expand));
        for (Expand.Key key : expand.keys()) {
            select.put(key.masked(), select.value(key.source()));
        }
        List<Column> groups = new ArrayList<>(aggregate.groups());
        groups.remove(expand.setNumber());
        // Trino takes keys that are written alike for one.
        if (groups.stream().map(select::value).distinct().count() < groups.size()) {
            select = steps.close(select);
        }
        select = prepare(select, aggregate, groups);
        List<String> keys = select.groupingKeys(
                expand.keys().stream().map(Expand.Key::masked).toList());
        groups.removeAll(expand.added());
        List<String> parts = new ArrayList<>(select.groupingKeys(groups));
        parts.add(expand.sets().stream()
                .map(set -> set.stream().sorted().map(keys::get).collect(joining(", ", "(", ")")))
                .collect(joining(", ", "GROUPING SETS (", ")")));
        select.addClause("GROUP BY " + String.join(", ", parts));
        select.put(expand.setNumber(), new Value(setNumber(expand, keys), Value.Kind.EXPRESSION));
        return measure(select, aggregate);
    }

    /** {@code grouping} has a bit for each key that the row's set lacks, the first key highest. */
    private static String setNumber(Expand expand, List<String> keys) {
        StringBuilder sql = new StringBuilder("(CASE grouping(" + String.join(", ", keys) + ")");
        for (int set = 0; set < expand.sets().size(); set++) {
            long bits = 0;
            for (int key = 0; key < keys.size(); key++) {
                bits = bits << 1 | (expand.sets().get(set).contains(key) ? 0 : 1);
            }
            sql.append(" WHEN ").append(bits).append(" THEN ").append(number(set));
        }
        return sql + " END)";
    }

    private static String number(int set) {
        return "BIGINT '" + set + "'";
    }

    private Select prepare(Select input, Aggregate aggregate, List<Column> groups) {
        List<Column> references = new ArrayList<>(groups);
        if (aggregate.dependsOnOrder()) {
            references.addAll(input.orderColumns());
        }
        for (Aggregate.Measure measure : aggregate.measures()) {
            for (Column column : Stream.concat(measure.arguments().stream(), measure.filter().stream())
                    .toList()) {
                Value value = input.value(column);
                if (value.kind() == Value.Kind.ONCE || value.length() > MAX_INLINED_LENGTH) {
                    references.add(column);
                }
            }
        }
        return steps.reading(input, references);
    }

    private Select measure(Select select, Aggregate aggregate) {
        Map<Column, Value> values = new LinkedHashMap<>();
        aggregate.groups().forEach(group -> values.put(group, select.value(group)));
        for (Aggregate.Measure measure : aggregate.measures()) {
            Aggregate.Measure call =
                    measure.function().dependsOnOrder() ? ordered(aggregate, measure, select) : measure;
            String sql = TrinoAggregate.grouped(
                            call.function(),
                            select.sql(call.arguments()),
                            call.distinct(),
                            call.filter().map(select::sql))
                    .sql();
            values.put(measure.column(), new Value(sql, Value.Kind.EXPRESSION));
        }
        select.setOrder(List.of());
        select.replaceValues(values);
        if (aggregate.groups().isEmpty()) {
            select.aggregateAll();
        }
        select.advance(Select.Phase.SUMMARIZED);
        select.addStage();
        return select;
    }

    /** The order of the input, as an ORDER BY among the arguments. */
    private Aggregate.Measure ordered(Aggregate aggregate, Aggregate.Measure measure, Select select) {
        if (select.order().isEmpty() || measure.distinct()) {
            ties.checkUnordered(aggregate, measure);
            return measure;
        }
        List<Ordered.Key> keys = select.order().stream()
                .map(key -> new Ordered.Key(key.column().type(), key.descending(), key.nullsFirst()))
                .toList();
        return new Aggregate.Measure(
                measure.column(),
                Ordered.of(measure.function(), keys),
                Stream.concat(measure.arguments().stream(), select.orderColumns().stream())
                        .toList(),
                false,
                measure.filter());
    }
}
