package dev.gluejdbc.function.nested;

import static dev.gluejdbc.function.Signature.LIST;
import static dev.gluejdbc.function.nested.ListKernels.append;
import static dev.gluejdbc.function.nested.ListKernels.building;
import static dev.gluejdbc.function.nested.ListKernels.endOf;
import static dev.gluejdbc.function.nested.ListKernels.reading;
import static dev.gluejdbc.function.nested.ListKernels.setBoolean;
import static dev.gluejdbc.function.nested.ListKernels.setCount;
import static dev.gluejdbc.function.nested.ListKernels.unlessBareNull;
import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.UBIGINT;

import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Coercions;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.function.loop.Kernels;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.ListVector;
import dev.gluejdbc.vector.RangeSet;
import java.util.List;

/** The functions that treat a list as the set of its values that are not NULL. Each takes time linear in its lists. */
final class ListSets {
    private ListSets() {}

    static void declare(Declarations functions) {
        functions
                .scalar(
                        "list_distinct array_distinct",
                        "Each value once, without NULLs.",
                        "list_distinct([4, 4, NULL])")
                .add(List.of(LIST), unlessBareNull(call -> call.returning(call.type(0), building(ListSets::distinct))))
                .inTrino(call ->
                        ListTemplates.comparing(call, "array_distinct(" + ListTemplates.present(call, "{0}") + ")"));
        functions
                .scalar(
                        "list_unique array_unique",
                        "The number of distinct values that are not NULL.",
                        "list_unique([4, 4, 5])")
                .add(List.of(LIST), UBIGINT, Kernels.perThread(() -> {
                    RangeSet set = new RangeSet();
                    return reading((lists, arguments, result, row) ->
                            setCount(result, row, fill(set, lists, row).size()));
                }))
                .inTrino(call -> ListTemplates.comparing(
                        call, "cardinality(array_distinct(" + ListTemplates.present(call, "{0}") + "))"));
        functions
                .scalar(
                        "list_has_any array_has_any &&",
                        "Whether two lists share a value that is not NULL.",
                        "list_has_any([4, 5], [5, 6])")
                .spellsEitherList()
                .add(List.of(LIST, LIST), call -> overlap(call, 0, true))
                .inTrino(call -> ListTemplates.comparing(
                        call,
                        "arrays_overlap(%s, %s)"
                                .formatted(ListTemplates.present(call, "{0}"), ListTemplates.present(call, "{1}"))));
        functions
                .scalar(
                        "list_has_all array_has_all @>",
                        "Whether a list holds all values of another that are not NULL.",
                        "list_has_all([4, 5], [5])")
                .spellsEitherList()
                .add(List.of(LIST, LIST), call -> overlap(call, 0, false))
                .inTrino(call -> holdsAllInTrino(call, "{0}", "{1}"));
        functions
                .scalar("<@", "As list_has_all, with the lists the other way round.", "\"<@\"([5], [4, 5])")
                .spellsEitherList()
                .add(List.of(LIST, LIST), call -> overlap(call, 1, false))
                .inTrino(call -> holdsAllInTrino(call, "{1}", "{0}"));
        functions
                .scalar(
                        "list_intersect array_intersect",
                        "Each value that is in both lists, once and without NULLs.",
                        "list_intersect([4, 5], [5, 6])")
                .spellsEitherList()
                .add(List.of(LIST, LIST), call -> {
                    CallSite cast = inOneType(call);
                    return cast.returning(
                            cast.type(0),
                            building(ListSets::intersection).seesNulls().inTrino(ListSets::intersectionInTrino));
                });
    }

    private static String holdsAllInTrino(TrinoCall call, String searched, String wanted) {
        return ListTemplates.comparing(
                call, "cardinality(array_except(%s, %s)) = 0".formatted(ListTemplates.present(call, wanted), searched));
    }

    private static CallSite inOneType(CallSite call) {
        return call.castAll(Coercions.commonType(call.arguments(), call.name()));
    }

    private static RangeSet fill(RangeSet set, ListVector lists, int row) {
        set.fill(lists.elements(), lists.starts()[row], lists.sizeOf(row));
        return set;
    }

    private static ListKernels.Builder distinct() {
        RangeSet set = new RangeSet();
        return (arguments, result, row) -> {
            ListVector lists = (ListVector) arguments[0];
            int start = result.allocate(row, fill(set, lists, row).size());
            for (int index = 0; index < set.size(); index++) {
                result.elements().copy(lists.elements(), set.member(index), start + index);
            }
        };
    }

    /** {@code decisive} is the answer as soon as a value of the other list is, or is not, found in the searched one. */
    private static Expression overlap(CallSite call, int searched, boolean decisive) {
        return inOneType(call).returning(BOOLEAN, new Body(constants -> {
            RangeSet set = new RangeSet();
            boolean isConstant = constants.get(searched).isPresent();
            return (arguments, result, count) -> {
                ListVector others = (ListVector) arguments[1 - searched];
                FlatVector wanted = others.elements();
                for (int row = 0; row < count; row++) {
                    if (row == 0 || !isConstant) {
                        fill(set, (ListVector) arguments[searched], row);
                    }
                    boolean decided = false;
                    for (int index = others.starts()[row]; index < endOf(others, row) && !decided; index++) {
                        decided = !wanted.isNull(index) && (set.find(wanted, index) >= 0) == decisive;
                    }
                    setBoolean(result, row, decided == decisive);
                }
            };
        }));
    }

    /** As in DuckDB, the values come in the order of the longer list, and only a first list that is NULL gives NULL. */
    private static ListKernels.Builder intersection() {
        RangeSet wanted = new RangeSet();
        RangeSet seen = new RangeSet();
        return (arguments, result, row) -> {
            ListVector left = (ListVector) arguments[0];
            ListVector right = (ListVector) arguments[1];
            if (left.isNull(row)) {
                result.setNull(row);
                return;
            }
            boolean leftIsLonger = left.sizeOf(row) > right.sizeOf(row);
            ListVector longer = leftIsLonger ? left : right;
            FlatVector values = longer.elements();
            fill(wanted, leftIsLonger ? right : left, row);
            seen.clear(values);
            result.allocate(row, 0);
            for (int index = longer.starts()[row]; index < endOf(longer, row); index++) {
                if (!values.isNull(index) && wanted.find(values, index) >= 0 && seen.add(index) < 0) {
                    append(result, row, values, index);
                }
            }
        };
    }

    private static String intersectionInTrino(TrinoCall call) {
        String common =
                "filter(IF(cardinality({0}) > cardinality({1}), {0}, {1}), %1$s -> contains({0}, %1$s) AND contains({1}, %1$s))"
                        .formatted(call.variable());
        return ListTemplates.comparing(
                call, "IF({0} IS NOT NULL, coalesce(array_distinct(%s), ARRAY[]))".formatted(common));
    }
}
