package dev.gluejdbc.function.nested;

import static dev.gluejdbc.function.Signature.ANY;
import static dev.gluejdbc.function.Signature.LIST;
import static dev.gluejdbc.function.nested.ListKernels.elementOf;
import static dev.gluejdbc.function.nested.ListKernels.endOf;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.FunctionRegistry;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.kernel.Accumulator;
import dev.gluejdbc.kernel.AggregateFunction;
import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Gatherer;
import dev.gluejdbc.vector.ListVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Runs any aggregate over the elements of each list, with a group for each row. */
final class ListAggregates implements Kernel {
    /** Those that DuckDB has a {@code list_} form of. */
    private static final List<String> SHORT_FORMS = List.of(
            "any_value",
            "approx_count_distinct",
            "avg",
            "bit_and",
            "bit_or",
            "bit_xor",
            "bool_and",
            "bool_or",
            "count",
            "entropy",
            "first",
            "histogram",
            "kurtosis",
            "kurtosis_pop",
            "last",
            "mad",
            "max",
            "median",
            "min",
            "mode",
            "product",
            "sem",
            "skewness",
            "stddev_pop",
            "stddev_samp",
            "string_agg",
            "sum",
            "var_pop",
            "var_samp");

    private final AggregateFunction aggregate;
    private final Gatherer[] gatherers;
    private final FlatVector[] inputs;
    private final int[] groups = new int[Batch.MAX_ROWS];
    private final int[] elements = new int[Batch.MAX_ROWS];

    private ListAggregates(AggregateFunction aggregate) {
        this.aggregate = aggregate;
        gatherers = Gatherer.of(aggregate.parameters());
        inputs = new FlatVector[gatherers.length];
    }

    static void declare(Declarations functions) {
        Function<CallSite, Expression> named = call -> bind(
                call,
                call.requireConstant(1, "aggregate")
                        .orElseThrow(() -> Failures.invalid("The name of an aggregate cannot be NULL."))
                        .toString()
                        .toLowerCase(Locale.ROOT),
                call.arguments().subList(2, call.size()));
        functions
                .scalar(
                        "list_aggregate list_aggr array_aggregate array_aggr aggregate",
                        "The named aggregate of the elements. Further arguments are constants, which are passed on to"
                                + " it.",
                        "list_aggregate([4, 5], 'sum')")
                .add(List.of(LIST, VARCHAR), named)
                .addVariadic(List.of(LIST, VARCHAR, ANY), named);
        for (String name : SHORT_FORMS) {
            functions
                    .scalar(
                            "list_" + name,
                            "The aggregate " + name + " of the elements.",
                            "list_%s(%s)".formatted(name, name.startsWith("bool") ? "[true, false]" : "[4, 4, 5, 7]"))
                    .add(List.of(LIST), call -> bind(call, name, List.of()));
        }
    }

    private static Expression bind(CallSite call, String name, List<Expression> further) {
        if (call.written().get(0).type() == SimpleType.NULL) {
            return Literal.nullOf(SimpleType.NULL);
        }
        IntStream.range(2, call.size())
                .forEach(position -> call.requireConstant(position, "argument for the aggregate"));
        List<Expression> arguments = new ArrayList<>(further);
        arguments.add(0, new Column(0, "element", elementOf(call.type(0))));
        AggregateFunction aggregate = FunctionRegistry.builtIn().aggregate(name, arguments);
        arguments.set(0, call.argument(0));
        CallSite cast = call.named("list_" + aggregate.name()).with(arguments);
        for (int index = 0; index < arguments.size(); index++) {
            Type parameter = aggregate.parameters().get(index);
            cast = cast.cast(index, index == 0 ? new ListType(parameter) : parameter);
        }
        return cast.returning(
                aggregate.result(),
                new Body(constants -> new ListAggregates(aggregate))
                        .seesNulls()
                        .canFail()
                        .inTrino(use -> inTrino(use, aggregate.name())));
    }

    private static String inTrino(TrinoCall call, String aggregate) {
        String values = ListTemplates.present(call, "{0}");
        return switch (call.size() == 1 ? aggregate : "") {
            case "count" -> "cardinality(" + values + ")";
            case "min", "bool_and" -> ListTemplates.comparing(call, "array_min(" + values + ")");
            case "max", "bool_or" -> ListTemplates.comparing(call, "array_max(" + values + ")");
            case "first" -> "element_at({0}, 1)";
            case "last" -> "element_at({0}, -1)";
            case "any_value" -> "element_at(" + values + ", 1)";
            case "sum" -> sumInTrino(call, values);
            case "string_agg" -> "IF(cardinality(%1$s) > 0, array_join(%1$s, ','))".formatted(call.let(values));
            default -> throw call.refuse("has no translation");
        };
    }

    private static String sumInTrino(TrinoCall call, String values) {
        if (call.result().isFloatingPoint()) {
            throw call.refuse("adds floating-point numbers, which Trino rounds otherwise");
        }
        String total = call.variable();
        String element = call.variable();
        String step = call.asResult("coalesce(%s, 0) + %s".formatted(total, call.asResult(element)));
        return "reduce(%1$s, %2$s, (%3$s, %4$s) -> %5$s, %3$s -> %3$s)"
                .formatted(values, call.asResult("NULL"), total, element, step);
    }

    @Override
    public void apply(FlatVector[] arguments, FlatVector result, int count) {
        ListVector lists = (ListVector) arguments[0];
        Accumulator accumulator = aggregate.accumulators().get();
        accumulator.ensureGroups(count);
        int pending = 0;
        for (int row = 0; row < count; row++) {
            for (int index = lists.starts()[row]; index < endOf(lists, row); index++) {
                groups[pending] = row;
                elements[pending++] = index;
                if (pending == Batch.MAX_ROWS) {
                    feed(accumulator, arguments, pending);
                    pending = 0;
                }
            }
        }
        if (pending > 0) {
            feed(accumulator, arguments, pending);
        }
        accumulator.finish(0, count, result);
        result.addNulls(lists, count);
    }

    private void feed(Accumulator accumulator, FlatVector[] arguments, int count) {
        inputs[0] = gatherers[0].gatherFlat(((ListVector) arguments[0]).elements(), elements, count);
        for (int index = 1; index < inputs.length; index++) {
            inputs[index] = gatherers[index].gatherFlat(arguments[index], groups, count);
        }
        accumulator.add(groups, inputs, count);
    }
}
