package dev.gluejdbc.optimizer.cost;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.optimizer.tree.Terms;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.SharedScan;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.spi.Estimate;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.Scannable;
import dev.gluejdbc.spi.Table;
import dev.gluejdbc.spi.ValueRange;
import dev.gluejdbc.type.SimpleType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/**
 * Sizes tables without a look at their files. Where the catalog has no figure, the habits of schemas stand in: a table of
 * facts is partitioned or starts with several keys, and a table whose first column another refers to is the smaller one.
 */
final class GuessedSizes {
    private static final double PLAIN_TABLE_ROWS = 100_000;
    private static final double GROWTH_PER_KEY = 10;
    private static final int MAX_COUNTED_KEYS = 5;
    private static final double GROWTH_IF_PARTITIONED = 100;
    private static final double ROWS_PER_REFERENCED_ROW = 100;
    private static final double MIN_ROWS = 20;
    private static final double ROWS_PER_REPEATED_VALUE = 4;

    /** Also ends a cycle of references. */
    private static final int MAX_FOLLOWED_REFERENCES = 4;

    private static final Pattern KEY_NAME = Pattern.compile("(?i).*(id|key)");

    /** A scanned column. Its table goes by its description, since each mention of one may be another object. */
    private record Source(Column column, String table, boolean isFirst, int leadingKeys) {}

    /** Columns that the query equates, and the one among them that is its table's key. */
    private record Group(List<Source> members, Optional<Source> key) {
        /** Of two first columns, the one that more keys follow is only a part of its table's key. */
        static Group of(List<Source> members) {
            return new Group(
                    members,
                    members.stream()
                            .filter(Source::isFirst)
                            .min(Comparator.comparingInt(Source::leadingKeys))
                            .filter(key -> members.stream()
                                    .anyMatch(other -> !other.isFirst || other.leadingKeys > key.leadingKeys)));
        }
    }

    private final Map<String, Double> recorded = new HashMap<>();
    private final Map<String, Double> guessed = new HashMap<>();

    /** Leads from each equated column to the one that stands for its group. */
    private final Map<Column, Column> leaders = new HashMap<>();

    /** For the equated columns that are no key. */
    private final Map<Column, Double> distinctValues = new HashMap<>();

    GuessedSizes(Plan plan) {
        List<Source> sources = new ArrayList<>();
        for (Plan node : Plans.nodes(plan)) {
            if (node instanceof TableScan scan) {
                size(scan.table());
                int keys = leadingKeys(scan.table());
                for (Column column : scan.output()) {
                    boolean isFirst = column.equals(scan.columns().get(0));
                    sources.add(new Source(column, scan.table().description(), isFirst, keys));
                }
            }
            noteEqualities(node);
        }
        List<Group> groups = sources.stream()
                .collect(groupingBy(source -> leaderOf(source.column), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .filter(members -> members.size() > 1)
                .map(Group::of)
                .toList();
        for (int step = 0; step < MAX_FOLLOWED_REFERENCES; step++) {
            groups.forEach(group -> group.key.ifPresent(key -> shrink(key.table, group.members)));
        }
        groups.forEach(this::countValues);
    }

    Estimate of(TableScan scan) {
        Map<Integer, Estimate.ColumnEstimate> columns = new HashMap<>();
        for (int field = 0; field < scan.columns().size(); field++) {
            Double distinct = distinctValues.get(scan.columns().get(field));
            if (distinct != null) {
                columns.put(field, new Estimate.ColumnEstimate(ValueRange.UNKNOWN, OptionalDouble.of(distinct)));
            }
        }
        return new Estimate(rows(scan.table().description()), columns, List.of());
    }

    private double rows(String table) {
        return Objects.requireNonNull(recorded.getOrDefault(table, guessed.get(table)));
    }

    private void size(Scannable scanned) {
        OptionalDouble known = scanned instanceof Table table ? table.recordedRows() : OptionalDouble.empty();
        if (known.isPresent()) {
            recorded.put(scanned.description(), known.getAsDouble());
            return;
        }
        boolean isPartitioned =
                scanned instanceof Table table && !table.partitionKeys().isEmpty();
        guessed.put(
                scanned.description(),
                PLAIN_TABLE_ROWS
                        * Math.pow(GROWTH_PER_KEY, Math.max(0, leadingKeys(scanned) - 1))
                        * (isPartitioned ? GROWTH_IF_PARTITIONED : 1));
    }

    private void noteEqualities(Plan node) {
        if (node instanceof SharedScan scan) {
            Plans.zip(scan.output(), scan.sources()).forEach(this::equate);
        }
        Plans.expressionsOf(node).stream()
                .flatMap(expression -> And.termsOf(expression).stream())
                .flatMap(term -> Terms.asKey(term, GuessedSizes::readsOneColumn, GuessedSizes::readsOneColumn).stream())
                .forEach(equality -> equate(columnOf(equality.left()), columnOf(equality.right())));
    }

    /** A function of a column, as in {@code upper(country)}, has no more values than the column, and stands for it. */
    private static boolean readsOneColumn(Expression operand) {
        return operand.columns().size() == 1;
    }

    private static Column columnOf(Expression operand) {
        return operand.columns().iterator().next();
    }

    private void equate(Column first, Column second) {
        leaders.put(leaderOf(first), leaderOf(second));
    }

    private Column leaderOf(Column column) {
        Column leader = column;
        while (!leaders.getOrDefault(leader, leader).equals(leader)) {
            leader = Objects.requireNonNull(leaders.get(leader));
        }
        leaders.put(column, leader);
        return leader;
    }

    private void shrink(String referenced, List<Source> members) {
        for (Source member : members) {
            if (!member.table.equals(referenced)) {
                double most = Math.max(MIN_ROWS, rows(member.table) / ROWS_PER_REFERENCED_ROW);
                guessed.computeIfPresent(referenced, (table, rows) -> Math.min(rows, most));
            }
        }
    }

    private void countValues(Group group) {
        double keys = group.key.map(key -> rows(key.table)).orElse(Double.POSITIVE_INFINITY);
        for (Source member : group.members) {
            if (!member.isFirst
                    || group.key
                            .filter(key -> key.leadingKeys == member.leadingKeys)
                            .isEmpty()) {
                distinctValues.put(member.column, Math.min(keys, rows(member.table) / ROWS_PER_REPEATED_VALUE));
            }
        }
    }

    private static int leadingKeys(Scannable table) {
        boolean areNumbers =
                table.fields().stream().limit(1).allMatch(field -> field.type().isInteger());
        return (int) table.fields().stream()
                .limit(MAX_COUNTED_KEYS)
                .takeWhile(field -> mayBeKey(field, areNumbers))
                .count();
    }

    /** Where keys are numbers, a text that is named like one is the row's own key in another system. */
    private static boolean mayBeKey(Field field, boolean keysAreNumbers) {
        return field.type().isInteger()
                || field.type() == SimpleType.TIMESTAMP
                || field.type() == SimpleType.TIMESTAMPTZ
                || (!keysAreNumbers && KEY_NAME.matcher(field.name()).matches());
    }
}
