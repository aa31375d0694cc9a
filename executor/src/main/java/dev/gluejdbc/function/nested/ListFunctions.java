package dev.gluejdbc.function.nested;

import static dev.gluejdbc.function.Signature.ANY;
import static dev.gluejdbc.function.Signature.LIST;
import static dev.gluejdbc.function.Signature.MAP;
import static dev.gluejdbc.function.nested.ListKernels.elementOf;
import static dev.gluejdbc.function.nested.ListKernels.endOf;
import static dev.gluejdbc.function.nested.ListKernels.find;
import static dev.gluejdbc.function.nested.ListKernels.longAt;
import static dev.gluejdbc.function.nested.ListKernels.meeting;
import static dev.gluejdbc.function.nested.ListKernels.reading;
import static dev.gluejdbc.function.nested.ListKernels.setBoolean;
import static dev.gluejdbc.function.nested.ListKernels.setCount;
import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.INTEGER;
import static dev.gluejdbc.type.SimpleType.UBIGINT;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.expression.Coalesce;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.ListVector;
import java.util.ArrayList;
import java.util.List;

/** The functions that ask something of a list. */
final class ListFunctions {
    private static final Body SIZE = reading((lists, arguments, result, row) -> {
                setCount(result, row, lists.sizeOf(row));
                if (lists.isNull(row)) {
                    result.setNull(row);
                }
            })
            .seesNulls()
            .inTrino("cardinality({0})");

    private ListFunctions() {}

    static void declare(Declarations functions) {
        functions.extend("length").add(List.of(LIST), BIGINT, SIZE);
        functions
                .scalar(
                        "array_length",
                        "The number of a list's elements, or of an array's in a dimension.",
                        "array_length([4, 5])")
                .add(List.of(LIST), BIGINT, SIZE)
                .add(List.of(LIST, BIGINT), ListFunctions::lengthInDimension);
        functions
                .scalar(
                        "cardinality",
                        "The number of a list's elements or a map's entries.",
                        "cardinality(MAP {'a': 1})")
                .add(List.of(LIST), UBIGINT, SIZE)
                .add(List.of(MAP), UBIGINT, SIZE)
                .inTrino("cardinality({0})");
        functions.extend("contains").add(List.of(LIST, ANY), ListFunctions::contains);
        functions
                .scalar(
                        "list_contains list_has array_contains array_has",
                        "Whether a list holds a value: x IN list.",
                        "list_contains([4, 5], 5)")
                .spellsList(0, ListType::new)
                .add(List.of(LIST, ANY), ListFunctions::contains);
        functions
                .scalar(
                        "list_position list_indexof array_position array_indexof",
                        "Where a list first holds a value, or NULL.",
                        "list_position([4, 5], 5)")
                .spellsList(0, ListType::new)
                .add(
                        List.of(LIST, ANY),
                        call -> withValue(call)
                                .returning(
                                        INTEGER,
                                        reading(ListFunctions::position).seesNulls()))
                .inTrino(call -> call.asResult("nullif(%s, 0)".formatted(ListTemplates.position(call, "{0}", 1))));
        functions
                .scalar(
                        "array_to_string",
                        "Joins the elements as text, skipping NULLs.",
                        "array_to_string([4, 5], '-')")
                .add(List.of(ANY, VARCHAR), ListFunctions::join);
        functions
                .scalar(
                        "array_to_string_comma_default",
                        "As array_to_string, with a comma unless a separator is given.",
                        "array_to_string_comma_default([4, 5])")
                .add(List.of(ANY), call -> join(call.with(List.of(call.argument(0), Literal.of(",")))))
                .add(List.of(ANY, VARCHAR), ListFunctions::join);
    }

    /** A list has one dimension, and an array one more for each array that it directly holds. */
    private static Expression lengthInDimension(CallSite call) {
        List<Integer> lengths = new ArrayList<>();
        for (Type type = call.written().get(0).type();
                type instanceof ListType array && array.length() > 0;
                type = array.element()) {
            lengths.add(array.length());
        }
        int dimensions = Math.max(1, lengths.size());
        return call.named(call.name() + (lengths.isEmpty() ? "" : lengths))
                .returning(
                        BIGINT,
                        reading((lists, arguments, result, row) -> {
                                    long dimension = longAt(arguments[1], row);
                                    if (dimension < 1 || dimension > dimensions) {
                                        throw Failures.invalid("%s has no dimension %d."
                                                .formatted(call.written().get(0).type(), dimension));
                                    }
                                    setCount(
                                            result,
                                            row,
                                            dimension == 1 ? lists.lengths()[row] : lengths.get((int) dimension - 1));
                                })
                                .canFail()
                                .inTrino(ListFunctions::lengthInTrino));
    }

    private static String lengthInTrino(TrinoCall call) {
        if (!call.requireConstant(1, "dimension").equals(1L)) {
            throw call.refuse("has only the first dimension in Trino");
        }
        return "cardinality({0})";
    }

    /** The call with its list's elements and its second argument in one type. */
    private static CallSite withValue(CallSite call) {
        Type type = meeting(elementOf(call.type(0)), call, 1);
        return call.cast(0, new ListType(type)).cast(1, type);
    }

    private static Expression contains(CallSite call) {
        return withValue(call)
                .returning(
                        BOOLEAN,
                        reading((lists, arguments, result, row) -> setBoolean(
                                        result, row, find(lists, row, lists.elements(), arguments[1], row) >= 0))
                                .inTrino(use -> ListTemplates.contains(use, "{0}", 1)));
    }

    private static void position(ListVector lists, FlatVector[] arguments, FlatVector result, int row) {
        int index = find(lists, row, lists.elements(), arguments[1], row);
        if (index < 0) {
            result.setNull(row);
        } else {
            setCount(result, row, index - lists.starts()[row] + 1);
        }
    }

    private static Expression join(CallSite call) {
        CallSite cast = call.cast(0, new ListType(VARCHAR));
        Kernel kernel = (arguments, result, count) -> {
            for (int row = 0; row < count; row++) {
                joinRow((ListVector) arguments[0], (BytesVector) arguments[1], (BytesVector) result, row);
            }
        };
        call.requireConstant(1, "separator");
        // As for string_agg, a separator that is NULL stands for a comma.
        return cast.with(List.of(cast.argument(0), new Coalesce(List.of(cast.argument(1), Literal.of(",")))))
                .returning(
                        VARCHAR,
                        new Body(constants -> kernel)
                                .inTrino(use -> "IF(cardinality({0}) = 0 OR cardinality(%s) > 0, concat_ws({1}, {0}))"
                                        .formatted(ListTemplates.present(use, "{0}"))));
    }

    /** As in DuckDB, an empty list gives the empty string and one of only NULLs gives NULL. */
    private static void joinRow(ListVector lists, BytesVector separators, BytesVector joined, int row) {
        BytesVector texts = (BytesVector) lists.elements();
        int pieces = 0;
        long length = 0;
        for (int index = lists.starts()[row]; index < endOf(lists, row); index++) {
            if (!texts.isNull(index)) {
                length += texts.lengths()[index]
                        + (long) (pieces++ > 0 ? separators.lengths()[row] : 0);
            }
        }
        if (pieces == 0 && lists.lengths()[row] > 0) {
            joined.setNull(row);
            return;
        }
        joined.makeRoom(length);
        int position = joined.allocate(row, (int) length);
        for (int index = lists.starts()[row]; pieces > 0; index++) {
            if (!texts.isNull(index)) {
                position = write(texts, index, joined, position);
                position = --pieces > 0 ? write(separators, row, joined, position) : position;
            }
        }
    }

    private static int write(BytesVector source, int row, BytesVector target, int position) {
        System.arraycopy(source.data(), source.starts()[row], target.data(), position, source.lengths()[row]);
        return position + source.lengths()[row];
    }
}
