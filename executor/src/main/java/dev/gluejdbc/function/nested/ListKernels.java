package dev.gluejdbc.function.nested;

import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Coercions;
import dev.gluejdbc.function.Signature;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.ListVector;
import dev.gluejdbc.vector.LongVector;
import dev.gluejdbc.vector.WideVector;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** What the kernels of lists and maps share. */
final class ListKernels {
    /** Writes one row of a result that is a list or a map. */
    @FunctionalInterface
    interface Builder {
        void build(FlatVector[] arguments, ListVector result, int row);
    }

    /** Writes one row of a result from a first argument that is a list or a map. */
    @FunctionalInterface
    interface Reader {
        void read(ListVector lists, FlatVector[] arguments, FlatVector result, int row);
    }

    private ListKernels() {}

    /** A call whose result is built row by row. */
    static Expression build(CallSite call, Type type, Builder builder) {
        return call.returning(type, building(() -> builder));
    }

    static Body building(Builder builder) {
        return building(() -> builder);
    }

    /** Each thread gets a builder of its own, which may thus keep scratch space. */
    static Body building(Supplier<Builder> builders) {
        return new Body(constants -> {
            Builder builder = builders.get();
            return (arguments, result, count) -> {
                for (int row = 0; row < count; row++) {
                    Checkpoint.pass();
                    builder.build(arguments, (ListVector) result, row);
                }
            };
        });
    }

    /** Where the result's type follows from an argument's, a bare NULL makes the result a bare NULL. */
    static Function<CallSite, Expression> unlessBareNull(Function<CallSite, Expression> binder) {
        return call -> call.hasBareNull() ? Literal.nullOf(SimpleType.NULL) : binder.apply(call);
    }

    /** The call with the elements of one list widened to a type. */
    static CallSite castElements(CallSite call, int argument, Type element) {
        if (!widensTo(elementOf(call.type(argument)), element)) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH,
                    "%s takes a list of %s here, not %s. Cast it."
                            .formatted(call.name(), element, call.type(argument)));
        }
        return call.cast(argument, new ListType(element));
    }

    static boolean widensTo(Type from, Type to) {
        return new Signature(List.of(to), false).accepts(List.of(Literal.nullOf(from)));
    }

    /** Where the elements after a row's would start. The row may be NULL. */
    static int endOf(ListVector lists, int row) {
        return lists.starts()[row] + lists.sizeOf(row);
    }

    /** Adds an element of a list, counted from 0, or NULL if it has no such element. */
    static void appendOrNull(ListVector result, int row, ListVector lists, long offset) {
        if (offset >= 0 && offset < lists.lengths()[row]) {
            append(result, row, lists.elements(), lists.starts()[row] + (int) offset);
        } else {
            result.elements().setNull(result.extend(row, 1));
        }
    }

    static Body reading(Reader reader) {
        return new Body(constants -> (arguments, result, count) -> {
            for (int row = 0; row < count; row++) {
                Checkpoint.pass();
                reader.read((ListVector) arguments[0], arguments, result, row);
            }
        });
    }

    /** Keeps the ranges of the first argument, over a vector that lies row for row with its elements. */
    static Body viewing(UnaryOperator<FlatVector> part) {
        return new Body(constants -> (arguments, result, count) -> {
                    ListVector lists = (ListVector) arguments[0];
                    ListVector views = (ListVector) result;
                    views.borrow(part.apply(lists.elements()));
                    System.arraycopy(lists.starts(), 0, views.starts(), 0, count);
                    System.arraycopy(lists.lengths(), 0, views.lengths(), 0, count);
                    views.addNulls(lists, count);
                })
                .seesNulls();
    }

    /** Adds one value to the row of {@code result} that was allocated last. */
    static void append(ListVector result, int row, FlatVector values, int index) {
        result.elements().copy(values, index, result.extend(row, 1));
    }

    /** Adds the elements of a list, which may be NULL, to the row of {@code result} that was allocated last. */
    static void appendAll(ListVector result, int row, ListVector lists, int index) {
        int size = lists.sizeOf(index);
        if (size > 0) {
            result.elements().copyRange(lists.elements(), lists.starts()[index], result.extend(row, size), size);
        }
    }

    /** Where a row's range of {@code values} first holds the wanted row, or -1. NULL finds NULL. */
    static int find(ListVector lists, int row, FlatVector values, FlatVector wanted, int wantedRow) {
        int start = lists.starts()[row];
        int end = start + lists.sizeOf(row);
        for (int index = start; index < end; index++) {
            if (values.compareNullsLast(index, wanted, wantedRow) == 0) {
                return index;
            }
        }
        return -1;
    }

    /** Writes a BIGINT, an INTEGER or a UBIGINT that is not negative. */
    static void setCount(FlatVector result, int row, int count) {
        if (result instanceof WideVector wide) {
            wide.high()[row] = 0;
            wide.low()[row] = count;
        } else {
            ((LongVector) result).values()[row] = count;
        }
    }

    static void setBoolean(FlatVector result, int row, boolean value) {
        ((LongVector) result).values()[row] = value ? 1 : 0;
    }

    static long longAt(FlatVector values, int row) {
        return ((LongVector) values).values()[row];
    }

    static Type elementOf(Type list) {
        return ((ListType) list).element();
    }

    /** The type in which a collection's values of the given type meet the call's argument. */
    static Type meeting(Type held, CallSite call, int argument) {
        return Coercions.commonType(List.of(Literal.nullOf(held), call.written().get(argument)), call.name());
    }
}
