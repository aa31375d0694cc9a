package dev.gluejdbc.function.nested;

import static dev.gluejdbc.function.Signature.ANY;
import static dev.gluejdbc.function.Signature.TUPLE;
import static dev.gluejdbc.function.nested.ListKernels.setCount;
import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.INTEGER;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Coercions;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.StructVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Looks for a value among the fields of a tuple. Fields whose type cannot hold it are passed over. */
final class TupleSearch {
    private TupleSearch() {}

    static void declare(Declarations functions) {
        functions.extend("contains").add(List.of(TUPLE, ANY), call -> search(call, BOOLEAN));
        functions
                .scalar("struct_contains struct_has", "Whether a tuple holds a value.", "struct_contains((4, 'a'), 4)")
                .add(List.of(ANY, ANY), call -> search(call, BOOLEAN));
        functions
                .scalar(
                        "struct_position struct_indexof",
                        "Where a tuple first holds a value, or NULL.",
                        "struct_position((4, 'a'), 'a')")
                .add(List.of(ANY, ANY), call -> search(call, INTEGER));
    }

    static Expression search(CallSite call, Type result) {
        if (call.type(0) == SimpleType.NULL) {
            return Literal.nullOf(result == BOOLEAN ? result : SimpleType.NULL);
        }
        if (!(call.type(0) instanceof StructType tuple) || !tuple.isUnnamed()) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH,
                    "%s takes a tuple, such as (1, 2), not %s.".formatted(call.name(), call.type(0)));
        }
        List<Type> types = new ArrayList<>(tuple.types());
        Type common = call.type(1);
        List<Integer> searched = new ArrayList<>();
        for (int index = 0; index < types.size(); index++) {
            Optional<Type> met = meet(types.get(index), common);
            if (met.isPresent()) {
                common = met.get();
                searched.add(index);
            }
        }
        for (int index : searched) {
            types.set(index, common);
        }
        int[] places = IntStream.range(0, types.size())
                .filter(index -> call.type(1) == SimpleType.NULL || searched.contains(index))
                .toArray();
        if (call.type(1) == SimpleType.NULL) {
            return finding(call, places, result);
        }
        return finding(call.cast(0, StructType.unnamed(types)).cast(1, common), places, result);
    }

    private static Optional<Type> meet(Type field, Type wanted) {
        try {
            return Optional.of(Coercions.commonType(List.of(Literal.nullOf(field), Literal.nullOf(wanted)), "a tuple"));
        } catch (QueryException unrelated) {
            return Optional.empty();
        }
    }

    private static Expression finding(CallSite call, int[] places, Type type) {
        Body body = new Body(constants -> (arguments, result, count) -> {
            for (int row = 0; row < count; row++) {
                int place =
                        arguments[0].isNull(row) ? 0 : placeOf((StructVector) arguments[0], places, arguments[1], row);
                setCount(result, row, type == BOOLEAN ? Math.min(place, 1) : place);
                if (place == 0 && type != BOOLEAN) {
                    result.setNull(row);
                }
            }
        });
        return call.returning(type, type == BOOLEAN ? body : body.seesNulls());
    }

    /** From 1, or 0 for none. NULL finds NULL. */
    private static int placeOf(StructVector tuples, int[] places, FlatVector wanted, int row) {
        for (int place : places) {
            if (tuples.member(place).compareNullsLast(row, wanted, row) == 0) {
                return place + 1;
            }
        }
        return 0;
    }
}
