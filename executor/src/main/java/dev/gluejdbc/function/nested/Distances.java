package dev.gluejdbc.function.nested;

import static dev.gluejdbc.function.Signature.LIST;
import static dev.gluejdbc.function.nested.ListKernels.building;
import static dev.gluejdbc.function.nested.ListKernels.castElements;
import static dev.gluejdbc.function.nested.ListKernels.elementOf;
import static dev.gluejdbc.function.nested.ListKernels.reading;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.FLOAT;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.DoubleVector;
import dev.gluejdbc.vector.ListVector;
import java.util.List;

/** Lists and arrays of numbers as vectors in space. Sums of FLOATs are rounded at each step, as DuckDB's are. */
final class Distances {
    private enum Measure {
        DISTANCE("distance", "The Euclidean distance between", "list_distance <->", "array_distance"),
        INNER_PRODUCT(
                "inner_product",
                "The inner product of",
                "list_inner_product list_dot_product",
                "array_inner_product array_dot_product"),
        NEGATIVE_INNER_PRODUCT(
                "negative_inner_product",
                "The negated inner product of",
                "list_negative_inner_product list_negative_dot_product",
                "array_negative_inner_product array_negative_dot_product"),
        COSINE_SIMILARITY(
                "cosine_similarity",
                "The cosine of the angle between",
                "list_cosine_similarity",
                "array_cosine_similarity"),
        COSINE_DISTANCE(
                "cosine_distance",
                "One minus the cosine of the angle between",
                "list_cosine_distance <=>",
                "array_cosine_distance");

        private final String stem;
        private final String description;
        private final String ofLists;
        private final String ofArrays;

        Measure(String stem, String description, String ofLists, String ofArrays) {
            this.stem = stem;
            this.description = description;
            this.ofLists = ofLists;
            this.ofArrays = ofArrays;
        }
    }

    private Distances() {}

    static void declare(Declarations functions) {
        for (Measure measure : Measure.values()) {
            functions
                    .scalar(
                            measure.ofLists,
                            measure.description + " two lists of numbers.",
                            "list_" + measure.stem + "([3, 4], [0, 8])")
                    .spellsList(0, Distances::floatsBeside)
                    .spellsList(1, Distances::floatsBeside)
                    .add(List.of(LIST, LIST), call -> bind(call, measure));
            functions
                    .scalar(
                            measure.ofArrays,
                            measure.description + " two arrays of numbers.",
                            "array_" + measure.stem + "(array_value(3e0, 4), array_value(0e0, 8))")
                    .add(List.of(LIST, LIST), call -> bind(ofArrays(call), measure));
        }
        functions
                .scalar(
                        "array_cross_product",
                        "The cross product of two arrays of three numbers.",
                        "array_cross_product(array_value(1, 0, 0), array_value(0, 1, 0))")
                .add(List.of(LIST, LIST), Distances::crossProduct);
    }

    private static Type floatsBeside(Type other) {
        return other instanceof ListType list && list.element() == FLOAT ? list.asList() : new ListType(DOUBLE);
    }

    private static CallSite ofArrays(CallSite call) {
        List<ListType> lists = call.written().stream()
                .map(Expression::type)
                .filter(ListType.class::isInstance)
                .map(ListType.class::cast)
                .toList();
        if (lists.stream().anyMatch(list -> list.length() == 0)
                || lists.stream().noneMatch(list -> list.element().isFloatingPoint())) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH,
                    "%s takes arrays of floats, such as FLOAT[3]. Cast the arguments.".formatted(call.name()));
        }
        return call;
    }

    /** FLOAT if one list has that type and the other widens to it. */
    private static CallSite inFloatingPoint(CallSite call) {
        List<Type> elements = List.of(elementOf(call.type(0)), elementOf(call.type(1)));
        Type type = elements.contains(FLOAT) && !elements.contains(DOUBLE) ? FLOAT : DOUBLE;
        return castElements(castElements(call, 0, type), 1, type);
    }

    private static Expression bind(CallSite call, Measure measure) {
        CallSite cast = inFloatingPoint(call);
        Type type = elementOf(cast.type(0));
        boolean isFloat = type == FLOAT;
        String name = call.name();
        return cast.returning(
                type,
                reading((left, arguments, result, row) -> {
                            ListVector right = (ListVector) arguments[1];
                            check(name, left, right, row, left.lengths()[row]);
                            boolean isAngle =
                                    measure == Measure.COSINE_SIMILARITY || measure == Measure.COSINE_DISTANCE;
                            if (isAngle && left.lengths()[row] == 0) {
                                result.setNull(row);
                            } else {
                                ((DoubleVector) result).values()[row] =
                                        round(compute(measure, left, right, row, isFloat), isFloat);
                            }
                        })
                        .canFail());
    }

    private static void check(String name, ListVector left, ListVector right, int row, int size) {
        if (left.lengths()[row] != size || right.lengths()[row] != size) {
            throw Failures.invalid("%s cannot take %d numbers on one side and %d on the other."
                    .formatted(name, left.lengths()[row], right.lengths()[row]));
        }
        for (int offset = 0; offset < size; offset++) {
            if (left.elements().isNull(left.starts()[row] + offset)
                    || right.elements().isNull(right.starts()[row] + offset)) {
                throw Failures.invalid("The numbers given to %s cannot be NULL.".formatted(name));
            }
        }
    }

    private static double compute(Measure measure, ListVector left, ListVector right, int row, boolean isFloat) {
        return switch (measure) {
            case DISTANCE -> {
                double sum = 0;
                for (int offset = 0; offset < left.lengths()[row]; offset++) {
                    double difference = round(at(left, row, offset) - at(right, row, offset), isFloat);
                    sum = round(sum + round(difference * difference, isFloat), isFloat);
                }
                yield Math.sqrt(sum);
            }
            case INNER_PRODUCT -> product(left, right, row, isFloat);
            case NEGATIVE_INNER_PRODUCT -> -product(left, right, row, isFloat);
            case COSINE_SIMILARITY -> cosine(left, right, row, isFloat);
            case COSINE_DISTANCE -> 1 - cosine(left, right, row, isFloat);
        };
    }

    private static double cosine(ListVector left, ListVector right, int row, boolean isFloat) {
        double squares = round(product(left, left, row, isFloat) * product(right, right, row, isFloat), isFloat);
        double cosine = round(product(left, right, row, isFloat) / round(Math.sqrt(squares), isFloat), isFloat);
        // The sign of a computed NaN depends on the processor.
        return Double.isNaN(cosine) ? Double.NaN : Math.max(-1, Math.min(cosine, 1));
    }

    private static double product(ListVector left, ListVector right, int row, boolean isFloat) {
        double sum = 0;
        for (int offset = 0; offset < left.lengths()[row]; offset++) {
            sum = round(sum + round(at(left, row, offset) * at(right, row, offset), isFloat), isFloat);
        }
        return sum;
    }

    private static Expression crossProduct(CallSite call) {
        CallSite cast = inFloatingPoint(call);
        Type type = elementOf(cast.type(0));
        boolean isFloat = type == FLOAT;
        return cast.returning(
                new ListType(type, 3),
                building((arguments, result, row) -> {
                            ListVector left = (ListVector) arguments[0];
                            ListVector right = (ListVector) arguments[1];
                            check(call.name(), left, right, row, 3);
                            int start = result.allocate(row, 3);
                            for (int axis = 0; axis < 3; axis++) {
                                double plus =
                                        round(at(left, row, (axis + 1) % 3) * at(right, row, (axis + 2) % 3), isFloat);
                                double minus =
                                        round(at(left, row, (axis + 2) % 3) * at(right, row, (axis + 1) % 3), isFloat);
                                ((DoubleVector) result.elements()).values()[start + axis] =
                                        round(plus - minus, isFloat);
                            }
                        })
                        .canFail());
    }

    private static double at(ListVector lists, int row, int offset) {
        return ((DoubleVector) lists.elements()).values()[lists.starts()[row] + offset];
    }

    private static double round(double value, boolean isFloat) {
        return isFloat ? (float) value : value;
    }
}
