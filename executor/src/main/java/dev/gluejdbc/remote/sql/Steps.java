package dev.gluejdbc.remote.sql;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.SortKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The named queries of the WITH. */
final class Steps {
    /** One of the named queries. Each of its values is a label, which is used if a reader uses it. */
    record Step(String subject, String name, Map<Column, Value> labels, List<SortKey> order, Lineage lineage) {}

    private record Definition(String heading, Supplier<List<String>> lines) {}

    private final List<Definition> definitions = new ArrayList<>();
    private final Names names;

    Steps(Names names) {
        this.names = names;
    }

    String alias(String subject) {
        return names.alias(subject);
    }

    /** Makes it a step. It must not be changed afterwards. */
    Step define(Select select) {
        List<Column> columns = List.copyOf(select.values().keySet());
        List<String> labels = Names.labelsOf(columns);
        Map<Column, Value> exported = new LinkedHashMap<>();
        for (int index = 0; index < columns.size(); index++) {
            exported.put(columns.get(index), new Value(labels.get(index), select.value(columns.get(index))));
        }
        String name = alias(select.subject());
        definitions.add(new Definition(
                name,
                () -> select.lines(exported.entrySet().stream()
                        .filter(entry -> entry.getValue().isUsed())
                        .map(entry -> Names.item(
                                select.value(entry.getKey()).use(),
                                entry.getValue().use()))
                        .toList())));
        return new Step(
                select.subject(),
                name,
                exported,
                select.order(),
                select.lineage().deeper());
    }

    /** Reads a new step that is no SELECT, and whose rows have exactly these columns. */
    Select define(String subject, List<Column> columns, List<String> lines, Lineage lineage) {
        String name = alias(subject);
        List<String> labels = Names.labelsOf(columns);
        definitions.add(
                new Definition(labels.isEmpty() ? name : name + " (" + String.join(", ", labels) + ")", () -> lines));
        Select select = new Select(subject, name, lineage.deeper());
        for (int index = 0; index < columns.size(); index++) {
            select.put(columns.get(index), new Value(name + "." + labels.get(index), Value.Kind.REFERENCE));
        }
        return select;
    }

    /** The same rows from a step, so that every clause can be added again. */
    Select close(Select select) {
        Step step = define(select);
        Select reader = new Select(step.subject, step.name, step.lineage);
        step.labels.forEach((column, label) -> reader.put(column, label.qualified(step.name)));
        reader.setOrder(step.order);
        return reader;
    }

    /** One of several readers of a step, with the step's column behind each of its own. */
    Select read(Step step, Map<Column, Column> sources) {
        String alias = alias(step.subject);
        Select reader = new Select(step.subject, step.name + " AS " + alias, step.lineage);
        sources.forEach((column, source) -> reader.put(
                column, Objects.requireNonNull(step.labels.get(source)).qualified(alias)));
        return reader;
    }

    /** A SELECT of the same rows that has nothing past its WHERE, and in which these columns are references. */
    Select reading(Select select, Collection<Column> columns) {
        return select.isPast(Select.Phase.FILTERED) || !select.refersTo(columns) ? close(select) : select;
    }

    /** The same, for the columns of an order too. */
    Select reading(Select select, Collection<Column> columns, List<SortKey> order) {
        return reading(
                select,
                Stream.concat(columns.stream(), order.stream().map(SortKey::column))
                        .toList());
    }

    /** One that more relations may be joined to. */
    Select joinable(Select select) {
        return select.isPast(Select.Phase.JOINED)
                ? close(select)
                : reading(select, select.values().keySet());
    }

    /** One that has nothing but a table and a WHERE. */
    Select single(Select select) {
        return select.isPast(Select.Phase.TABLE) ? close(select) : joinable(select);
    }

    /** The whole query. Every use of a value has been noted by now. */
    String around(List<String> body) {
        List<String> lines = new ArrayList<>();
        for (Definition definition : definitions) {
            lines.add((lines.isEmpty() ? "WITH " : "), ") + definition.heading + " AS (");
            definition.lines.get().forEach(line -> lines.add("  " + line));
        }
        if (!lines.isEmpty()) {
            lines.add(")");
        }
        lines.addAll(body);
        return String.join("\n", lines);
    }
}
