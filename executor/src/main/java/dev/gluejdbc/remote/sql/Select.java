package dev.gluejdbc.remote.sql;

import static java.util.stream.Collectors.joining;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.trino.TrinoExpressions;
import dev.gluejdbc.trino.TrinoKeys;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A SELECT that is being put together. */
final class Select {
    /** The last part that it has, in the order in which SQL applies them. */
    enum Phase {
        TABLE,
        JOINED,
        /** Its WHERE must stay above its own joins and below any later one. */
        FILTERED,
        /** By GROUP BY or by windows. */
        SUMMARIZED,
        LIMITED
    }

    private final String subject;
    private final List<String> from = new ArrayList<>();
    private final List<String> where = new ArrayList<>();
    private final List<String> clauses = new ArrayList<>();
    private Map<Column, Value> values = new LinkedHashMap<>();
    private List<SortKey> order = List.of();
    private List<Value> totals = List.of();
    private Phase phase = Phase.TABLE;
    private Lineage lineage;

    /** @param subject a word for what it reads, after which it is named if it becomes a step */
    Select(String subject, String relation, Lineage lineage) {
        this.subject = subject;
        this.lineage = lineage;
        from.add(relation);
    }

    String subject() {
        return subject;
    }

    Lineage lineage() {
        return lineage;
    }

    Phase phase() {
        return phase;
    }

    boolean isPast(Phase other) {
        return phase.compareTo(other) > 0;
    }

    boolean hasWhere() {
        return !where.isEmpty();
    }

    Map<Column, Value> values() {
        return values;
    }

    Value value(Column column) {
        return Objects.requireNonNull(values.get(column), column.name());
    }

    boolean refersTo(Collection<Column> columns) {
        return columns.stream().allMatch(column -> value(column).kind() == Value.Kind.REFERENCE);
    }

    String sql(Expression expression) {
        return TrinoExpressions.write(expression, column -> value(column).use());
    }

    List<String> sql(List<Column> columns) {
        return columns.stream().map(this::sql).toList();
    }

    List<String> groupingKeys(List<Column> columns) {
        columns.forEach(column -> TrinoKeys.checkEquality(column.type()));
        return sql(columns);
    }

    /** What stands between the parentheses of OVER. Trino finds the partitions by sorting. */
    String window(List<Column> partitions, List<SortKey> keys, String frame) {
        List<String> parts = new ArrayList<>();
        if (!partitions.isEmpty()) {
            parts.add(partitions.stream()
                    .map(column -> TrinoKeys.ordering(sql(column), column.type()))
                    .collect(joining(", ", "PARTITION BY ", "")));
        }
        if (!keys.isEmpty()) {
            parts.add(orderBy(keys));
        }
        if (!frame.isEmpty()) {
            parts.add(frame);
        }
        return String.join(" ", parts);
    }

    private String orderBy(List<SortKey> keys) {
        return keys.stream()
                .map(key ->
                        TrinoKeys.sortKey(sql(key.column()), key.column().type(), key.descending(), key.nullsFirst()))
                .collect(joining(", ", "ORDER BY ", ""));
    }

    /** The order that the rows have in our plan. Its columns stay among the values. */
    List<SortKey> order() {
        return order;
    }

    List<Column> orderColumns() {
        return order.stream().map(SortKey::column).toList();
    }

    /** The keys, followed by the present order, which decides their ties. */
    List<SortKey> orderAfter(List<SortKey> keys) {
        Set<Column> seen = new HashSet<>();
        return Stream.concat(keys.stream(), order.stream())
                .filter(key -> seen.add(key.column()))
                .toList();
    }

    void setOrder(List<SortKey> keys) {
        order = keys;
    }

    void put(Column column, Value value) {
        values.put(column, value);
    }

    /** Adds a call with OVER. */
    void putWindowed(Column column, String sql) {
        put(column, new Value(sql, Value.Kind.ONCE));
        advance(Phase.SUMMARIZED);
    }

    void replaceValues(Map<Column, Value> others) {
        orderColumns().forEach(column -> others.putIfAbsent(column, value(column)));
        values = others;
    }

    void advance(Phase next) {
        phase = isPast(next) ? phase : next;
    }

    /** Adds what makes Trino exchange rows between its workers. */
    void addStage() {
        lineage = lineage.withStage();
    }

    /** The other side has only a table and a WHERE, which then applies to the joined rows. */
    void join(String keyword, Select other, String condition) {
        from.add(keyword + " " + other.from.get(0) + (condition.isEmpty() ? "" : " ON " + condition));
        where.addAll(other.where);
        values.putAll(other.values);
        lineage = lineage.plus(other.lineage).excluding();
        advance(Phase.JOINED);
    }

    /** A subquery of this SELECT reads the other. */
    void include(Select other) {
        lineage = lineage.plus(other.lineage).withStage();
    }

    void addWhere(List<String> terms) {
        where.addAll(terms);
        lineage = terms.isEmpty() ? lineage : lineage.excluding();
    }

    void addOrderBy(List<SortKey> keys) {
        if (!keys.isEmpty()) {
            addClause(orderBy(keys));
        }
    }

    void addClause(String clause) {
        clauses.add(clause);
    }

    /** Its values are now aggregates of all rows. It is to yield one row even if none of them is used. */
    void aggregateAll() {
        totals = List.copyOf(values.values());
    }

    /** On one line, for a subquery. */
    String inline(String item) {
        return "(SELECT " + item + " FROM " + String.join(" ", from)
                + (where.isEmpty() ? "" : " WHERE " + String.join(" AND ", where)) + ")";
    }

    List<String> lines(List<String> items) {
        List<String> lines = new ArrayList<>(Lines.list("SELECT", items.isEmpty() ? List.of("1 AS one") : items));
        for (int index = 0; index < from.size(); index++) {
            lines.add((index == 0 ? "FROM " : "") + from.get(index));
        }
        for (int index = 0; index < where.size(); index++) {
            lines.add((index == 0 ? "WHERE " : "  AND ") + where.get(index));
        }
        if (!totals.isEmpty() && totals.stream().noneMatch(Value::isUsed)) {
            lines.add("GROUP BY ()");
        }
        lines.addAll(clauses);
        return lines;
    }
}
