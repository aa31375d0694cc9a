package dev.gluejdbc.remote.sql;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.optimizer.filter.MayHold;
import dev.gluejdbc.optimizer.tree.Terms;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.plan.Unnest;
import dev.gluejdbc.plan.Values;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.Table;
import dev.gluejdbc.trino.TableTranslation;
import dev.gluejdbc.trino.TrinoExpressions;
import dev.gluejdbc.trino.TrinoLiterals;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes what stands in FROM: tables, VALUES and UNNEST. */
record SourceWriter(Steps steps, Conditions conditions, Target target, ColumnFactory factory) {
    static Map<Column, Field> fieldsRead(TableScan scan) {
        Set<Column> read = new HashSet<>(And.of(scan.filters()).columns());
        read.addAll(scan.output());
        List<Field> all = scan.table().fields();
        Map<Column, Field> fields = new LinkedHashMap<>();
        for (int index = 0; index < all.size(); index++) {
            if (read.contains(scan.columns().get(index))) {
                fields.put(scan.columns().get(index), all.get(index));
            }
        }
        return fields;
    }

    /** The text of the plan's calls of {@code remote_query}. */
    static String foreignSql(Plan plan, Target target) {
        return Plans.nodes(plan).stream()
                .flatMap(node ->
                        node instanceof TableScan scan && isForeign(scan) ? Stream.of(scan.table()) : Stream.empty())
                .map(target::name)
                .collect(Collectors.joining(" "));
    }

    /** Whether its rows come from SQL that we know nothing of. */
    static boolean isForeign(TableScan scan) {
        return !(scan.table() instanceof Table || scan.table() instanceof TableTranslation);
    }

    Select scan(TableScan scan) {
        String subject =
                scan.table() instanceof Table table ? Names.word(table.name().name()) : "rows";
        String alias = steps.alias(subject);
        String source = scan.table() instanceof TableTranslation made ? made.subquery() : target.name(scan.table());
        Select select = new Select(subject, source + " AS " + alias, Lineage.TABLE);
        Set<Column> filtered = And.of(scan.filters()).columns();
        for (Map.Entry<Column, Field> read : fieldsRead(scan).entrySet()) {
            select.put(read.getKey(), field(scan, read.getKey(), read.getValue(), alias));
        }
        select = steps.reading(select, filtered);
        // Trino prunes by a term only if it reads nothing but partition keys, so no other term may guard those.
        Set<Column> keys = partitionKeys(scan);
        Map<Boolean, List<Expression>> byPruning =
                scan.filters().stream().collect(Collectors.partitioningBy(term -> Terms.readsOnly(term, keys)));
        // Nor does it prune through TRY.
        List<Expression> onKeys = byPruning.getOrDefault(true, List.of()).stream()
                .map(term -> MayHold.termOf(term).orElse(term))
                .toList();
        List<String> pruning = conditions.write(onKeys, List.of(), select::sql);
        select.addWhere(pruning);
        select.addWhere(conditions.write(byPruning.getOrDefault(false, List.of()), pruning, select::sql));
        return select;
    }

    Select values(Values values) {
        List<List<Expression>> rows = values.rows().isEmpty()
                ? List.of(values.output().stream()
                        .<Expression>map(column -> Literal.nullOf(column.type()))
                        .toList())
                : values.rows();
        List<String> lines =
                Lines.list("VALUES", rows.stream().map(SourceWriter::row).toList());
        Select select = steps.define("values", values.output(), lines, Lineage.CONSTANTS);
        select.addWhere(values.rows().isEmpty() ? List.of("false") : List.of());
        return select;
    }

    Select unnest(Select input, Unnest unnest) {
        Select select = steps.joinable(conditions.filteredBefore(input, Plans.expressionsOf(unnest)));
        boolean isOrdered = !select.order().isEmpty();
        Optional<Column> ordinal = unnest.ordinal()
                .or(() -> isOrdered ? Optional.of(factory.create("ordinal", SimpleType.BIGINT)) : Optional.empty());
        List<Column> added = Stream.concat(unnest.items().stream().map(Unnest.Item::element), ordinal.stream())
                .toList();
        List<String> lists = new ArrayList<>();
        for (Unnest.Item item : unnest.items()) {
            // Trino spreads the members of a row over as many columns.
            String list = select.sql(item.list());
            lists.add(
                    item.element().type() instanceof StructType
                            ? "transform(" + list + ", _element -> ROW(_element))"
                            : list);
        }
        String alias = steps.alias("unnested");
        List<String> labels = Names.labelsOf(added);
        Select elements = new Select(
                "unnested",
                "UNNEST(%s)%s AS %s (%s)"
                        .formatted(
                                String.join(", ", lists),
                                ordinal.isPresent() ? " WITH ORDINALITY" : "",
                                alias,
                                String.join(", ", labels)),
                Lineage.CONSTANTS);
        for (int index = 0; index < added.size(); index++) {
            elements.put(added.get(index), new Value(alias + "." + labels.get(index), Value.Kind.REFERENCE));
        }
        select.join(unnest.keepsEmpty() ? "LEFT JOIN" : "CROSS JOIN", elements, unnest.keepsEmpty() ? "true" : "");
        if (isOrdered) {
            select.setOrder(
                    Stream.concat(select.order().stream(), ordinal.stream().map(SortKey::ascending))
                            .toList());
        }
        return select;
    }

    private Value field(TableScan scan, Column column, Field field, String alias) {
        String name = alias + "." + TrinoLiterals.name(field.name());
        List<Expression> filters = scan.filters().stream()
                .filter(term -> term.columns().contains(column))
                .toList();
        String read = target.read(scan.table(), field, name, filters);
        return new Value(read, read.equals(name) ? Value.Kind.REFERENCE : Value.Kind.EXPRESSION);
    }

    private static Set<Column> partitionKeys(TableScan scan) {
        List<String> names = scan.table() instanceof Table table ? table.partitionKeys() : List.of();
        return scan.columns().stream()
                .filter(column -> names.contains(column.name()))
                .collect(Collectors.toSet());
    }

    /** A lone value needs the keyword, since it may be a row itself. */
    private static String row(List<Expression> values) {
        List<String> items = values.stream()
                .map(value -> TrinoExpressions.write(value, column -> {
                    throw new IllegalStateException("VALUES reads the column " + column.name());
                }))
                .toList();
        return items.isEmpty() ? "1" : (items.size() == 1 ? "ROW(" : "(") + String.join(", ", items) + ")";
    }
}
