package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.kernel.AggregateFunction;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Adds to each row values that depend on the other rows of its partition. The rows come out sorted by partition and
 * order, and where those tie, as they came in.
 */
public record Window(Plan input, List<Column> partitions, List<SortKey> order, List<Item> items) implements Plan {
    public record Item(Column column, Call call) {}

    public enum Function {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST,
        NTILE,
        LAG,
        LEAD,
        FIRST_VALUE,
        LAST_VALUE,
        NTH_VALUE,
        FILL,
        AGGREGATE
    }

    /**
     * One call of a window function.
     *
     * @param aggregate present exactly for {@link Function#AGGREGATE}
     * @param filter a boolean column; only rows where it is true count
     * @param ownOrder an ORDER BY among the arguments, by which the function then ranks the rows of its frame
     */
    public record Call(
            Function function,
            Optional<AggregateFunction> aggregate,
            List<Column> arguments,
            Optional<Column> filter,
            boolean ignoresNulls,
            List<SortKey> ownOrder,
            Frame frame) {
        public static final Call ROW_NUMBER = of(Function.ROW_NUMBER, List.of());

        public static Call of(Function function, List<Column> arguments) {
            return new Call(function, Optional.empty(), arguments, Optional.empty(), false, List.of(), Frame.PARTITION);
        }

        public String name() {
            return aggregate.map(AggregateFunction::name).orElse(function.name().toLowerCase(Locale.ROOT));
        }

        /** A distance or a number of tiles may be out of range. */
        public boolean canFail() {
            return function == Function.NTILE || frame.inputs().findAny().isPresent();
        }

        public List<Column> inputs() {
            return Stream.of(
                            arguments.stream(),
                            filter.stream(),
                            ownOrder.stream().map(SortKey::column),
                            frame.inputs())
                    .flatMap(columns -> columns)
                    .toList();
        }

        public Call mapColumns(UnaryOperator<Column> rename) {
            return new Call(
                    function,
                    aggregate,
                    arguments.stream().map(rename).toList(),
                    filter.map(rename),
                    ignoresNulls,
                    ownOrder.stream()
                            .map(key -> key.by(rename.apply(key.column())))
                            .toList(),
                    frame.mapColumns(rename));
        }
    }

    /** Numbers the rows of each partition from 1, in the order in which they come. */
    public static Window numbering(Plan input, List<Column> partitions, Column number) {
        return new Window(input, partitions, List.of(), List.of(new Item(number, Call.ROW_NUMBER)));
    }

    /** The input's columns that it needs. */
    public List<Column> read() {
        return Stream.of(
                        partitions.stream(),
                        order.stream().map(SortKey::column),
                        items.stream().flatMap(item -> item.call.inputs().stream()))
                .flatMap(columns -> columns)
                .distinct()
                .toList();
    }

    @Override
    public List<Column> output() {
        return Outputs.of(this);
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Window(inputs.get(0), partitions, order, items);
    }
}
