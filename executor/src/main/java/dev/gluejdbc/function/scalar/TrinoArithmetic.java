package dev.gluejdbc.function.scalar;

import static dev.gluejdbc.type.SimpleType.HUGEINT;
import static dev.gluejdbc.type.SimpleType.UBIGINT;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.function.loop.ExactRange;
import dev.gluejdbc.trino.ScalarTranslation;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.trino.TrinoNumbers;
import dev.gluejdbc.type.DecimalType;
import java.util.Map;

/** The operations on numbers whose SQL depends on their types. They are constants, so that declaring them links no lambda. */
enum TrinoArithmetic implements ScalarTranslation {
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    AND,
    OR,
    XOR,
    NOT,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    BIT_COUNT,
    GREATEST,
    LEAST;

    @Override
    public String template(TrinoCall call) {
        return switch (this) {
            case MULTIPLY -> multiply(call);
            case DIVIDE -> call.result() == HUGEINT ? "({0} - {0} % {1}) / {1}" : division(call, "/", "{0} * {1}");
            case REMAINDER -> division(call, "%", "{0} * {1} % {1}");
            case AND -> bitByBit(call, "bitwise_and");
            case OR -> bitByBit(call, "bitwise_or");
            case XOR -> bitByBit(call, "bitwise_xor");
            case NOT -> complement(call);
            case SHIFT_LEFT ->
                bitwise(
                        call,
                        "IF(least({0}, {1}) < 0 OR ({0} > 0 AND {1} > 62), "
                                + call.fail("The operands of << are negative, or it overflows.")
                                + ", {0} * bitwise_left_shift(BIGINT '1', CAST(least({1}, 62) AS integer)))");
            case SHIFT_RIGHT ->
                bitwise(
                        call,
                        "IF({1} NOT BETWEEN 0 AND " + (IntegerFunctions.width(call.type(0)) - 1)
                                + ", {0} * 0, bitwise_right_shift_arithmetic(CAST({0} AS bigint), CAST({1} AS integer)))");
            case BIT_COUNT -> bitwise(call, "bit_count({0}, " + IntegerFunctions.width(call.type(0)) + ")");
            case GREATEST -> extreme(call, Comparison.Operator.GREATER);
            case LEAST -> extreme(call, Comparison.Operator.LESS);
        };
    }

    /** Trino's product of decimals has all the digits that it can need, where ours may stay within a long. */
    private static String multiply(TrinoCall call) {
        if (!(call.result() instanceof DecimalType result)) {
            return "{0} * {1}";
        }
        int digits = ExactRange.of(call.type(0)).digits()
                + ExactRange.of(call.type(1)).digits();
        return digits == result.precision() ? "{0} * {1}" : call.asResult("{0} * {1}");
    }

    /** The least integer over -1 overflows, which Trino notices only in a product. */
    private static String division(TrinoCall call, String operator, String byMinusOne) {
        String plain = "{0} " + operator + " {1}";
        boolean isSafe = !call.result().isInteger()
                || call.result() == HUGEINT
                || call.constant(1).filter(divisor -> !divisor.equals(-1L)).isPresent();
        return isSafe ? plain : "IF({1} = -1, " + byMinusOne + ", " + plain + ")";
    }

    private static String bitByBit(TrinoCall call, String function) {
        if (call.result() != HUGEINT) {
            return call.asResult(function + "({0}, {1})");
        }
        return TrinoNumbers.fromHalves(
                "%s(%s, %s)".formatted(function, TrinoNumbers.highBits("{0}"), TrinoNumbers.highBits("{1}")),
                "%s(%s, %s)".formatted(function, TrinoNumbers.lowBits("{0}"), TrinoNumbers.lowBits("{1}")));
    }

    private static String complement(TrinoCall call) {
        if (call.result() == UBIGINT) {
            throw call.refuse("needs more than Trino's 63 bits");
        }
        return call.asResult("-1 - {0}");
    }

    private static String bitwise(TrinoCall call, String template) {
        if (call.type(0) == HUGEINT) {
            throw call.refuse("needs more than Trino's 64 bits");
        }
        return call.asResult(template);
    }

    /** Trino's own give NULL if any operand is, and order NaN and nested values otherwise. */
    private static String extreme(TrinoCall call, Comparison.Operator beats) {
        Column next = new Column(0, "next", call.result());
        Column best = new Column(1, "best", call.result());
        String winner = call.operand(0);
        for (String operand : call.operands().subList(1, call.size())) {
            String wins = call.write(new Comparison(beats, next, best), Map.of(next, operand, best, winner));
            winner = call.let("IF(%1$s IS NULL OR %2$s, %3$s, %1$s)".formatted(winner, wins, operand));
        }
        return winner;
    }
}
