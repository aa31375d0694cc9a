package dev.gluejdbc.trino;

import dev.gluejdbc.kernel.AggregateFunction;
import dev.gluejdbc.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * One use of an aggregate. Whoever writes a plan makes one and asks for its {@link #sql}; the function's translation is then
 * shown it.
 *
 * @param arguments the SQL of column references or literals, which may be repeated
 * @param filter the SQL of the condition of FILTER
 * @param order the keys of an ORDER BY among the arguments, each with its direction
 */
public record TrinoAggregate(
        AggregateFunction function,
        List<String> arguments,
        boolean distinct,
        Optional<String> filter,
        Optional<TrinoFrame> window,
        List<String> order) {
    /** A measure of a GROUP BY. */
    public static TrinoAggregate grouped(
            AggregateFunction function, List<String> arguments, boolean distinct, Optional<String> filter) {
        return new TrinoAggregate(function, arguments, distinct, filter, Optional.empty(), List.of());
    }

    /** An aggregate over a window, given what stands between the parentheses of OVER. */
    public static TrinoAggregate over(
            AggregateFunction function, List<String> arguments, Optional<String> filter, String window) {
        return over(function, arguments, filter, TrinoFrame.whole(window));
    }

    public static TrinoAggregate over(
            AggregateFunction function, List<String> arguments, Optional<String> filter, TrinoFrame frame) {
        return new TrinoAggregate(function, arguments, false, filter, Optional.of(frame), List.of());
    }

    /** An item of a select list, which may hold several of Trino's aggregates. */
    public String sql() {
        if (!(function.translation().orElse(null) instanceof AggregateTranslation translation)) {
            throw Untranslatable.noTranslation(thing());
        }
        TrinoTypes.check(function.result());
        function.parameters().forEach(distinct ? TrinoKeys::checkEquality : TrinoTypes::check);
        return Templates.enclosed(translation.sql(this));
    }

    /** The same use of a function that this one wraps, which takes the first of the arguments. */
    public TrinoAggregate of(AggregateFunction inner) {
        return new TrinoAggregate(
                inner, arguments.subList(0, inner.parameters().size()), distinct, filter, window, order);
    }

    public TrinoAggregate withDistinct(boolean other) {
        return new TrinoAggregate(function, arguments, other, filter, window, order);
    }

    public TrinoAggregate orderedBy(List<String> keys) {
        return new TrinoAggregate(function, arguments, distinct, filter, window, keys);
    }

    public String argument(int position) {
        return arguments.get(position);
    }

    public Type type(int position) {
        return function.parameters().get(position);
    }

    /** Whether rows leave the frame. Trino then subtracts them from a sum, which is not exact for doubles. */
    public boolean slides() {
        return window.filter(TrinoFrame::slides).isPresent();
    }

    /** Whether any one of a group's rows may count as its first or its last. */
    public boolean takesAnyRow() {
        return order.isEmpty() && window.isEmpty();
    }

    /**
     * A call of one of Trino's aggregates, with this use's DISTINCT, FILTER and OVER. It must ignore the order of the rows,
     * and those whose operands are all NULL. Without operands it counts rows.
     */
    public String call(String name, String... operands) {
        if (window.isPresent() && distinct) {
            throw refuse("has DISTINCT, which Trino does not allow over a window");
        }
        List<String> given = operands.length > 0
                ? Arrays.stream(operands).map(this::masked).toList()
                : List.of(masks() ? masked("true") : "*");
        return window.isPresent()
                ? overWindow(name, given)
                : filtered(name + "(" + (distinct ? "DISTINCT " : "") + String.join(", ", given) + ")");
    }

    /** Combines the first argument's values by an operation on {@code _a} and {@code _b} that does not mind their order. NULL if there are none. */
    public String fold(String neutral, String operation) {
        String step = ", (_a, _b) -> " + operation;
        if (distinct) {
            return "IF(%s > 0, reduce(%s, %s, _a -> _a))"
                    .formatted(withDistinct(false).call("count", argument(0)), presentValues(), neutral + step);
        }
        String call = "reduce_agg(" + masked(argument(0)) + ", " + neutral + step + step + ")";
        return window.map(frame -> frame.merged(call, operation)).orElseGet(() -> filtered(call));
    }

    /** An array of the first argument's values in their order, NULLs included. NULL if there are no rows. */
    public String values() {
        if (window.isPresent() && !order.isEmpty()) {
            throw refuse("has an ORDER BY among its arguments, which Trino does not allow over a window");
        }
        String all;
        if (window.isEmpty()) {
            String sorting = order.isEmpty() ? "" : " ORDER BY " + String.join(", ", order);
            all = filtered("array_agg(" + argument(0) + sorting + ")");
        } else if (masks()) {
            all = "IF(%s > 0, transform(filter(%s, _e -> _e IS NOT NULL), _e -> _e[1]))"
                    .formatted(
                            withDistinct(false).call("count"),
                            overWindow("array_agg", List.of(masked("ROW(" + argument(0) + ")"))));
        } else {
            all = overWindow("array_agg", List.of(argument(0)));
        }
        return distinct ? "array_distinct(" + all + ")" : all;
    }

    /** As {@link #values}, without the NULLs. It may be empty. */
    public String presentValues() {
        return "filter(" + values() + ", _e -> _e IS NOT NULL)";
    }

    /** Casts to the type of the result. */
    public String asResult(String sql) {
        return TrinoTypes.cast(sql, function.result());
    }

    /** The reason is a clause whose subject is the aggregate, like {@code "depends on the order of its rows"}. */
    public Untranslatable refuse(String why) {
        return new Untranslatable(thing() + " " + why);
    }

    private String overWindow(String name, List<String> operands) {
        return window.orElseThrow()
                .call(name, operands)
                .orElseThrow(() -> refuse("cannot be put together from the pieces of a frame with EXCLUDE"));
    }

    /** Trino has no FILTER over a window, so there the operands of the other rows become NULL. */
    private boolean masks() {
        return window.isPresent() && filter.isPresent();
    }

    private String masked(String operand) {
        return masks() ? "IF(" + filter.orElseThrow() + ", " + operand + ")" : operand;
    }

    private String filtered(String call) {
        return filter.map(condition -> call + " FILTER (WHERE " + condition + ")")
                .orElse(call);
    }

    private String thing() {
        return WrittenNames.aggregate(function.name(), function.parameters());
    }
}
