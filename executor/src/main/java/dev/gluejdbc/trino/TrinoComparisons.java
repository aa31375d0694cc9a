package dev.gluejdbc.trino;

import static dev.gluejdbc.type.SimpleType.INTERVAL;
import static java.util.stream.Collectors.joining;

import dev.gluejdbc.expression.Comparison.Operator;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.Type;
import java.math.BigDecimal;
import java.util.stream.IntStream;

/**
 * Comparisons. To us NaN equals itself and is the greatest number, and a NULL inside a nested value is a value. All other
 * comparisons stay plain, so that Trino prunes and hashes by them.
 */
final class TrinoComparisons {
    private TrinoComparisons() {}

    static String compare(Operator operator, TrinoCall call) {
        return compare(operator, call, 0, 1);
    }

    static String in(TrinoCall call) {
        Type type = call.type(0);
        boolean plain = type.isFloatingPoint()
                ? IntStream.range(1, call.size()).allMatch(position -> isNumber(call, position))
                : !type.isNested() && type != INTERVAL;
        IntStream candidates = IntStream.range(1, call.size());
        return plain
                ? candidates.mapToObj(call::operand).collect(joining(", ", "{0} IN (", ")"))
                : candidates
                        .mapToObj(position -> "(" + compare(Operator.EQUAL, call, 0, position) + ")")
                        .collect(joining(" OR "));
    }

    private static String compare(Operator operator, TrinoCall call, int first, int second) {
        Type type = call.type(first);
        if (type == INTERVAL) {
            return plain(operator, length(call, first), length(call, second));
        }
        String left = call.operand(first);
        String right = call.operand(second);
        boolean isEquality = operator == Operator.EQUAL || operator == Operator.NOT_EQUAL;
        if (operator.isNullSafe() || isEquality) {
            TrinoKeys.checkEquality(type);
        }
        if (type.isNested()
                && (call.constant(first).isPresent() || call.constant(second).isPresent())) {
            // Trino's planner makes ranges of a constant, and fails on a NULL inside it.
            return plain(operator, TrinoKeys.ordering(left, type), TrinoKeys.ordering(right, type));
        }
        if (operator.isNullSafe()) {
            return type.isNested() ? nested(operator, left, right) : plain(operator, left, right);
        }
        if (type.isNested() && isEquality) {
            Operator nullSafe = operator == Operator.EQUAL ? Operator.NOT_DISTINCT : Operator.DISTINCT;
            return "IF(" + left + " IS NOT NULL AND " + right + " IS NOT NULL, " + nested(nullSafe, left, right) + ")";
        }
        if (!type.isFloatingPoint()) {
            return plain(operator, TrinoKeys.ordering(left, type), TrinoKeys.ordering(right, type));
        }
        if (isNumber(call, first) && !isNumber(call, second)) {
            return compare(operator.flipped(), call, second, first);
        }
        if (isNumber(call, second)) {
            boolean holdsForNan = operator == Operator.GREATER || operator == Operator.GREATER_OR_EQUAL;
            return plain(operator, left, right) + (holdsForNan ? " OR is_nan(" + left + ")" : "");
        }
        return switch (operator) {
            case LESS -> "%1$s < %2$s OR (is_nan(%2$s) AND NOT is_nan(%1$s))".formatted(left, right);
            case LESS_OR_EQUAL -> "%1$s <= %2$s OR (is_nan(%2$s) AND %1$s IS NOT NULL)".formatted(left, right);
            case GREATER, GREATER_OR_EQUAL -> compare(operator.flipped(), call, second, first);
            default -> plain(operator, bits(left), bits(right));
        };
    }

    /** Intervals compare by their length, in which a month has 30 days. */
    private static String length(TrinoCall call, int position) {
        if (call.constant(position).orElse(null) instanceof Interval constant) {
            return TrinoNumbers.of(BigDecimal.valueOf(Interval.wholeDays(constant.packed(), 0))
                    .multiply(BigDecimal.valueOf(Interval.MICROSECONDS_PER_DAY))
                    .add(BigDecimal.valueOf(constant.microseconds())));
        }
        return call.microseconds(position);
    }

    private static String plain(Operator operator, String left, String right) {
        return left + " " + operator.symbol() + " " + right;
    }

    /** Trino turns a column's comparison with a constant into ranges, and fails if that constant holds a NULL. */
    private static String nested(Operator nullSafe, String left, String right) {
        return plain(nullSafe, "ARRAY[" + left + "]", "ARRAY[" + right + "]");
    }

    /** Equal for equal numbers, and fit for a hash join. Adding zero removes the sign of -0.0. */
    private static String bits(String number) {
        return "to_ieee754_64(" + number + " + 0E0)";
    }

    /** Whether it is a constant other than NaN. */
    private static boolean isNumber(TrinoCall call, int position) {
        return call.argument(position) instanceof Literal literal
                && !(literal.value() instanceof Double number && number.isNaN());
    }
}
