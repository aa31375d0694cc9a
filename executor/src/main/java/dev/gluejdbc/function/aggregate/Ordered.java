package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.kernel.Accumulator;
import dev.gluejdbc.kernel.AggregateFunction;
import dev.gluejdbc.trino.AggregateTranslation;
import dev.gluejdbc.trino.TrinoAggregate;
import dev.gluejdbc.trino.TrinoKeys;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes an aggregate see each group's rows in the order of some keys. Rows with equal keys stay as they came. */
public final class Ordered {
    public record Key(Type type, boolean descending, boolean nullsFirst) {
        int compare(FlatVector values, int row, FlatVector others, int otherRow) {
            if (values.isNull(row) || others.isNull(otherRow)) {
                int order = Boolean.compare(values.isNull(row), others.isNull(otherRow));
                return nullsFirst ? -order : order;
            }
            return descending ? others.compare(otherRow, values, row) : values.compare(row, others, otherRow);
        }
    }

    private Ordered() {}

    /** The parameters of the result are the function's, followed by the keys. */
    public static AggregateFunction of(AggregateFunction function, List<Key> keys) {
        String name = keys.stream()
                .map(key -> (key.descending() ? "desc" : "asc") + (key.nullsFirst() ? "_nulls_first" : ""))
                .collect(Collectors.joining("_", function.name() + "_by_", ""));
        List<Type> parameters = Stream.concat(
                        function.parameters().stream(), keys.stream().map(Key::type))
                .toList();
        AggregateTranslation inTrino =
                use -> use.of(function).orderedBy(sortKeys(use, keys)).sql();
        if (function.accumulators().get() instanceof PickAccumulator pick) {
            PickAccumulator.Rule rule = pick.rule();
            return new AggregateFunction(
                            name, parameters, function.result(), () -> new Picking(parameters, keys, rule), Set.of())
                    .translated(picking(keys, rule, inTrino));
        }
        return new AggregateFunction(
                        name,
                        parameters,
                        function.result(),
                        () -> new Sorting(function, parameters, keys),
                        Set.of(AggregateFunction.Trait.GROWS))
                .translated(inTrino);
    }

    /** Keeps one row for each group, where sorting would keep all. That takes keys of one direction. */
    private static AggregateTranslation picking(
            List<Key> keys, PickAccumulator.Rule rule, AggregateTranslation sorting) {
        return use -> {
            if (use.distinct()
                    || use.window().isPresent()
                    || keys.stream().map(Key::descending).distinct().count() > 1) {
                return sorting.sql(use);
            }
            String value = use.argument(0);
            String rank = IntStream.range(0, keys.size())
                    .mapToObj(index -> {
                        Key key = keys.get(index);
                        return TrinoKeys.rank(
                                use.argument(1 + index), key.type(), key.nullsFirst() != key.descending());
                    })
                    .collect(Collectors.joining(", ", "ROW(", ")"));
            return use.call(
                    keys.get(0).descending() == (rule == PickAccumulator.Rule.LAST) ? "min_by" : "max_by",
                    value,
                    rule == PickAccumulator.Rule.FIRST_PRESENT ? "IF(" + value + " IS NOT NULL, " + rank + ")" : rank);
        };
    }

    private static List<String> sortKeys(TrinoAggregate use, List<Key> keys) {
        int first = use.arguments().size() - keys.size();
        return IntStream.range(0, keys.size())
                .mapToObj(index -> {
                    Key key = keys.get(index);
                    return TrinoKeys.sortKey(
                            use.argument(first + index), key.type(), key.descending(), key.nullsFirst());
                })
                .toList();
    }

    /** Compares two rows whose last columns are the keys. */
    private static int compare(List<Key> keys, FlatVector[] columns, int row, FlatVector[] others, int otherRow) {
        int first = columns.length - keys.size();
        int order = 0;
        for (int key = 0; order == 0 && key < keys.size(); key++) {
            order = keys.get(key).compare(columns[first + key], row, others[first + key], otherRow);
        }
        return order;
    }

    /** Keeps every row, and sorts a group when it is finished. */
    private static final class Sorting implements Accumulator {
        private final AggregateFunction function;
        private final List<Key> keys;
        private final GroupedRows rows;

        Sorting(AggregateFunction function, List<Type> parameters, List<Key> keys) {
            this.function = function;
            this.keys = keys;
            rows = new GroupedRows(parameters);
        }

        @Override
        public void ensureGroups(int count) {
            rows.ensureGroups(count);
        }

        @Override
        public void add(int[] groups, FlatVector[] arguments, int count) {
            for (int row = 0; row < count; row++) {
                rows.append(groups[row], arguments, row);
            }
        }

        @Override
        public void merge(int[] groups, Accumulator other, int[] otherGroups, int count) {
            for (int index = 0; index < count; index++) {
                rows.appendAll(groups[index], ((Sorting) other).rows, otherGroups[index]);
            }
        }

        @Override
        public void finish(int firstGroup, int count, FlatVector result) {
            FlatVector[] columns = rows.columns();
            Replay replay = new Replay(function, columns, count);
            IntBinaryOperator order = (row, otherRow) -> compare(keys, columns, row, columns, otherRow);
            for (int row = 0; row < count; row++) {
                replay.add(row, RowSorter.sort(rows.rowsOf(firstGroup + row), order));
            }
            replay.finish(result);
        }

        @Override
        public void announceGrowthTo(LongConsumer listener) {
            rows.announceGrowthTo(listener);
        }

        @Override
        public long retainedBytes() {
            return rows.retainedBytes();
        }
    }

    /** Keeps only the row of each group that first, last or any_value would pick. */
    private static final class Picking implements Accumulator {
        private final List<Key> keys;
        private final PickAccumulator.Rule rule;
        private final Slots[] slots;

        /** The vectors of the slots, which replace theirs now and then. */
        private final FlatVector[] picked;

        Picking(List<Type> parameters, List<Key> keys, PickAccumulator.Rule rule) {
            this.keys = keys;
            this.rule = rule;
            slots = parameters.stream().map(Slots::new).toArray(Slots[]::new);
            picked = Arrays.stream(slots).map(Slots::values).toArray(FlatVector[]::new);
        }

        @Override
        public void ensureGroups(int count) {
            for (Slots column : slots) {
                column.ensureGroups(count);
            }
        }

        @Override
        public void add(int[] groups, FlatVector[] arguments, int count) {
            for (int row = 0; row < count; row++) {
                if (rule != PickAccumulator.Rule.FIRST_PRESENT || !arguments[0].isNull(row)) {
                    offer(groups[row], arguments, row);
                }
            }
        }

        @Override
        public void merge(int[] groups, Accumulator other, int[] otherGroups, int count) {
            Picking source = (Picking) other;
            for (int index = 0; index < count; index++) {
                if (source.slots[0].isFilled(otherGroups[index])) {
                    offer(groups[index], source.picked, otherGroups[index]);
                }
            }
        }

        private void offer(int group, FlatVector[] source, int row) {
            if (!slots[0].isFilled(group)
                    || (compare(keys, source, row, picked, group) >= 0) == (rule == PickAccumulator.Rule.LAST)) {
                for (int column = 0; column < slots.length; column++) {
                    slots[column].set(group, source[column], row);
                    picked[column] = slots[column].values();
                }
            }
        }

        @Override
        public void finish(int firstGroup, int count, FlatVector result) {
            slots[0].copyTo(firstGroup, count, result);
        }

        @Override
        public long retainedBytes() {
            return Arrays.stream(slots).mapToLong(Slots::retainedBytes).sum();
        }
    }
}
