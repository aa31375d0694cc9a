package dev.gluejdbc.function.aggregate;

import static dev.gluejdbc.function.Signature.ANY;
import static dev.gluejdbc.type.SimpleType.BIGINT;

import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.kernel.Accumulator;
import dev.gluejdbc.kernel.AggregateFunction;
import dev.gluejdbc.kernel.Loops;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.ValueOrder;
import dev.gluejdbc.vector.FlatVector;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The least and greatest values, and the values beside them. A sign is 1 for the greatest, and -1 for the least. */
final class Extremes {
    private Extremes() {}

    static void declare(Declarations functions) {
        functions
                .aggregate("min", "The least value, or a list of so many.", "min(x)")
                .add(List.of(ANY), call -> extreme(call, Math::min, -1))
                .inTrino(TrinoAggregates.MIN)
                .add(List.of(ANY, BIGINT), call -> several(call, -1, 1))
                .inTrino(TrinoAggregates.LEAST_FEW);
        functions
                .aggregate("max", "The greatest value, or a list of so many.", "max(x)")
                .add(List.of(ANY), call -> extreme(call, Math::max, 1))
                .inTrino(TrinoAggregates.MAX)
                .add(List.of(ANY, BIGINT), call -> several(call, 1, 1))
                .inTrino(TrinoAggregates.GREATEST_FEW);
        declareBy(functions, "min", "least", -1);
        declareBy(functions, "max", "greatest", 1);
    }

    private static void declareBy(Declarations functions, String end, String adjective, int sign) {
        String name = "arg_" + end;
        functions
                .aggregate(
                        name + " arg" + end + " " + end + "_by",
                        "The first argument where the second is " + adjective + ", or a list of so many.",
                        name + "(x, -x)")
                .add(List.of(ANY, ANY), call -> extremeBy(call, sign, ExtremeAccumulator.Nulls.SKIPPED))
                .inTrino(sign < 0 ? TrinoAggregates.ARG_MIN : TrinoAggregates.ARG_MAX)
                .add(List.of(ANY, ANY, BIGINT), call -> several(call, sign, 2))
                .inTrino(sign < 0 ? TrinoAggregates.LEAST_FEW : TrinoAggregates.GREATEST_FEW);
        functions
                .aggregate(
                        name + "_null", "As `" + name + "`, but the first argument may be NULL.", name + "_null(x, -x)")
                .add(List.of(ANY, ANY), call -> extremeBy(call, sign, ExtremeAccumulator.Nulls.IN_RESULT))
                .inTrino(sign < 0 ? TrinoAggregates.ARG_MIN_NULL : TrinoAggregates.ARG_MAX_NULL);
        functions
                .aggregate(
                        name + "_nulls_last",
                        "As `" + name + "_null`, but rows whose second argument is NULL come last.",
                        name + "_nulls_last(x, -x)")
                .add(List.of(ANY, ANY), call -> extremeBy(call, sign, ExtremeAccumulator.Nulls.LAST))
                .add(List.of(ANY, ANY, BIGINT), call -> several(call, sign, 0));
    }

    private static AggregateFunction extreme(CallSite call, LongBinaryOperator onLongs, int sign) {
        Type type = call.type(0);
        Supplier<Accumulator> accumulators = switch (type.form()) {
            case LONG, DOUBLE -> Loops.copyOf(FoldAccumulator.class, Accumulator.class, onLongs);
            case WIDE -> () -> new WideExtremeAccumulator(sign);
            default -> () -> new ExtremeAccumulator(List.of(type), sign, ExtremeAccumulator.Nulls.SKIPPED);
        };
        return call.accumulating(type, accumulators).with(AggregateFunction.Trait.IGNORES_ORDER);
    }

    private static AggregateFunction extremeBy(CallSite call, int sign, ExtremeAccumulator.Nulls nulls) {
        return call.accumulating(
                call.type(0), () -> new ExtremeAccumulator(List.of(call.type(0), call.type(1)), sign, nulls));
    }

    /** It has a name of its own, since the optimizer knows min and max to ignore duplicates. */
    private static AggregateFunction several(CallSite call, int sign, int required) {
        Comparator<@Nullable Object> order = (key, other) -> key == null || other == null
                ? Boolean.compare(key == null, other == null)
                : -sign * Integer.signum(ValueOrder.compare(key, other));
        return call.named(call.name() + "_n")
                .accumulating(
                        new ListType(call.type(0)),
                        () -> new StateAccumulator<>(required, () -> new Several(call.name(), order)));
    }

    /** The last argument is the number of values, which a group's first row decides, and the one before it the key. */
    private static final class Several implements StateAccumulator.State<Several> {
        private final String function;
        private final Comparator<@Nullable Object> order;
        private @Nullable Leaders leaders;

        Several(String function, Comparator<@Nullable Object> order) {
            this.function = function;
            this.order = order;
        }

        @Override
        public void add(FlatVector[] arguments, int row) {
            if (leaders == null) {
                leaders = new Leaders(order, Leaders.count(function, arguments[arguments.length - 1].get(row)));
            }
            Object key = arguments[arguments.length - 2].get(row);
            if (leaders.admits(key)) {
                leaders.add(key, arguments.length == 2 ? key : arguments[0].get(row));
            }
        }

        @Override
        public void merge(Several other) {
            Leaders others = Objects.requireNonNull(other.leaders);
            if (leaders == null) {
                leaders = new Leaders(order, others.limit());
            } else if (leaders.limit() != others.limit()) {
                throw Failures.invalid(
                        "The number of values for " + function + " must be the same in all rows of a group.");
            }
            leaders.addAll(others);
        }

        @Override
        public @Nullable Object finish() {
            return leaders == null ? null : new Items(leaders.values());
        }

        @Override
        public long bytes() {
            return leaders == null ? 0 : leaders.bytes();
        }
    }
}
