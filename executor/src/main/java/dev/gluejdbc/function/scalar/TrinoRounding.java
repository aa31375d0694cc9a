package dev.gluejdbc.function.scalar;

import dev.gluejdbc.function.loop.ExactRange;
import dev.gluejdbc.trino.Operands;
import dev.gluejdbc.trino.ScalarTranslation;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.trino.TrinoNumbers;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.SimpleType;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Rounds in Trino's SQL, by the same steps as {@link RoundingFunctions}. */
record TrinoRounding(RoundingMode mode) implements ScalarTranslation {
    @Override
    public String template(TrinoCall call) {
        if (call.type(0).isFloatingPoint()) {
            return call.type(0) == SimpleType.DOUBLE
                    ? floatingPoint(call, "{0}")
                    : call.asResult(floatingPoint(call, call.let("CAST({0} AS double)")));
        }
        long places = call.size() == 1 ? 0 : (Long) call.requireConstant(1, "number of places");
        int scale = ExactRange.of(call.type(0)).scale();
        if (places >= scale) {
            return "{0}";
        }
        if (scale - places >= DecimalType.MAX_PRECISION - 1) {
            throw call.refuse("drops more digits than Trino's decimals hold");
        }
        return call.asResult(exact(call, (int) places));
    }

    private String floatingPoint(TrinoCall call, String value) {
        if (mode == RoundingMode.HALF_UP && (call.size() == 1 || Operands.isAtLeast(call, 1, 0))) {
            // Trino's own takes our steps, but drops the sign of -0.0.
            return "IF(%1$s = 0, %1$s, round(%1$s%2$s))".formatted(value, call.size() == 1 ? "" : ", {1}");
        }
        if (call.size() == 1) {
            return TrinoNumbers.whole(value, mode);
        }
        String factor = call.let("power(1E1, abs(CAST({1} AS double)))");
        String whole =
                TrinoNumbers.whole(call.let("IF({1} < 0, %1$s / %2$s, %1$s * %2$s)".formatted(value, factor)), mode);
        String rounded = call.let("IF({1} < 0, %1$s * %2$s, %1$s / %2$s)".formatted(call.let(whole), factor));
        return "CASE WHEN is_finite(%1$s) THEN %1$s WHEN {1} < 0 AND is_finite(%2$s) THEN 0E0 WHEN {1} IS NOT NULL THEN %2$s END"
                .formatted(rounded, value);
    }

    private String exact(TrinoCall call, int places) {
        if (mode == RoundingMode.CEILING || mode == RoundingMode.FLOOR) {
            return mode == RoundingMode.CEILING ? "ceiling({0})" : "floor({0})";
        }
        if (mode == RoundingMode.HALF_UP && places >= 0) {
            // The cast to the result rounds so.
            return "{0}";
        }
        BigDecimal unit = BigDecimal.ONE.scaleByPowerOfTen(-places);
        String rest = call.let("{0} % " + TrinoNumbers.of(unit));
        String cut = call.let("{0} - " + rest);
        if (mode == RoundingMode.DOWN) {
            return cut;
        }
        String half = TrinoNumbers.of(BigDecimal.valueOf(5, places + 1));
        String away = mode == RoundingMode.HALF_UP
                ? "abs(%s) >= %s".formatted(rest, half)
                : "abs(%1$s) > %2$s OR (abs(%1$s) = %2$s AND %3$s %% %4$s <> 0)"
                        .formatted(rest, half, cut, TrinoNumbers.of(unit.add(unit)));
        // The places go first, to leave room for a carry.
        return "%s + IF(%s, sign({0}), 0) * %s".formatted(call.asResult(cut), away, TrinoNumbers.of(unit));
    }
}
