package dev.gluejdbc.function.json;

import static dev.gluejdbc.function.Signature.ANY;
import static dev.gluejdbc.type.SimpleType.JSON;
import static dev.gluejdbc.type.SimpleType.VARCHAR;
import static dev.gluejdbc.type.SimpleType.VARIANT;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.FunctionRegistry;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.kernel.Accumulator;
import dev.gluejdbc.kernel.AggregateFunction;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.Json;
import dev.gluejdbc.type.JsonText;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.StructVector;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The aggregates that make one document of a group. Each collects its rows with {@code list}, and converts that at the end. */
final class GroupedDocuments implements Accumulator {
    private final AggregateFunction list;
    private final Accumulator rows;
    private final StructVector tuples;
    private final Function<List<List<@Nullable Object>>, Object> finisher;

    private GroupedDocuments(AggregateFunction list, Function<List<List<@Nullable Object>>, Object> finisher) {
        this.list = list;
        this.finisher = finisher;
        rows = list.accumulators().get();
        tuples = (StructVector) FlatVector.of(list.parameters().get(0));
    }

    static void declare(Declarations functions) {
        functions
                .aggregate("json_group_array", "All values as a JSON array.", "json_group_array(x)")
                .add(List.of(ANY), call -> ofValues(call, values -> "[" + String.join(",", values) + "]"));
        functions
                .aggregate(
                        "json_group_structure", "The json_structure that fits all values.", "json_group_structure(x)")
                .add(
                        List.of(ANY),
                        call -> ofValues(
                                call,
                                values -> JsonText.write(JsonStructure.of(values.stream()
                                        .map(value -> JsonText.read(value, List.of()))
                                        .toList()))));
        functions
                .aggregate("json_group_object", "All keys and values as a JSON object.", "json_group_object(x, x > 1)")
                .add(
                        List.of(ANY, ANY),
                        call -> collecting(
                                asJson(call, 1).cast(0, VARCHAR),
                                JSON,
                                rows -> Bytes.of(rows.stream()
                                        .map(row -> JsonText.write(new Json.Text(
                                                        key(call, row).toString())) + ":" + text(call, row, 1))
                                        .collect(Collectors.joining(",", "{", "}")))));
    }

    static AggregateFunction collecting(
            CallSite call, Type result, Function<List<List<@Nullable Object>>, Object> finisher) {
        Type tuple = StructType.unnamed(
                call.arguments().stream().map(Expression::type).toList());
        AggregateFunction list = FunctionRegistry.builtIn().aggregate("list", List.of(new Column(0, "row", tuple)));
        return call.accumulating(result, () -> new GroupedDocuments(list, finisher))
                .inOrder()
                .with(AggregateFunction.Trait.GROWS);
    }

    static Bytes key(CallSite call, List<@Nullable Object> row) {
        if (row.get(0) instanceof Bytes key) {
            return key;
        }
        throw Failures.invalid("A key of " + call.name() + " is NULL.");
    }

    private static AggregateFunction ofValues(CallSite call, Function<List<String>, String> document) {
        return collecting(
                asJson(call, 0),
                JSON,
                rows -> Bytes.of(document.apply(
                        rows.stream().map(row -> text(call, row, 0)).toList())));
    }

    /** A cast knows the time zone, which an aggregate does not. It would parse a string, though, where that is to be quoted. */
    private static CallSite asJson(CallSite call, int argument) {
        return call.type(argument) == VARCHAR ? call : call.cast(argument, JSON);
    }

    /** What {@code to_json} gives. The result of a cast is not read again, which would round its decimals. */
    private static String text(CallSite call, List<@Nullable Object> row, int argument) {
        Type type = call.type(argument);
        Object value = row.get(argument);
        if (value == null) {
            return "null";
        }
        return type == VARCHAR || type == JSON || type == VARIANT
                ? JsonText.write(Json.of(type == VARCHAR ? type : JSON, value, call.zone()))
                : value.toString();
    }

    @Override
    public void ensureGroups(int count) {
        rows.ensureGroups(count);
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        tuples.reset(count);
        for (int index = 0; index < arguments.length; index++) {
            tuples.borrow(index, arguments[index]);
        }
        rows.add(groups, new FlatVector[] {tuples}, count);
    }

    @Override
    public void merge(int[] groups, Accumulator other, int[] otherGroups, int count) {
        rows.merge(groups, ((GroupedDocuments) other).rows, otherGroups, count);
    }

    @Override
    public void finish(int firstGroup, int count, FlatVector result) {
        FlatVector lists = FlatVector.of(list.result());
        lists.reset(count);
        rows.finish(firstGroup, count, lists);
        for (int row = 0; row < count; row++) {
            result.set(
                    row,
                    lists.get(row) instanceof Items group
                            ? finisher.apply(group.values().stream()
                                    .map(tuple -> ((Items) Objects.requireNonNull(tuple)).values())
                                    .toList())
                            : null);
        }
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
