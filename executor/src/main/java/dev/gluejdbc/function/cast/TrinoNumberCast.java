package dev.gluejdbc.function.cast;

import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.FLOAT;
import static dev.gluejdbc.type.SimpleType.UBIGINT;

import dev.gluejdbc.function.loop.ExactRange;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.trino.TrinoNumbers;
import dev.gluejdbc.trino.TrinoTypes;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Form;
import dev.gluejdbc.type.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** A cast among numbers and booleans in Trino's SQL, by the same steps as {@link NumericConversions}. */
record TrinoNumberCast(TrinoCast cast, TrinoCall call) {
    /** So many digits always fit a double. */
    private static final int DOUBLE_DIGITS = 15;

    /** Three pieces of this size hold any whole double of 38 digits, and each fits a bigint. */
    private static final double PIECE = 0x1p43;

    String template() {
        Type from = call.type(0);
        Type to = call.result();
        if (to == BOOLEAN) {
            return "{0} <> 0";
        }
        if (to == UBIGINT) {
            return unsigned(from);
        }
        if (from.isFloatingPoint()) {
            if (to == FLOAT) {
                return "IF(is_finite({0}) AND is_infinite(CAST({0} AS real)), " + cast.failure(call)
                        + ", CAST({0} AS real))";
            }
            return to == DOUBLE ? call.asResult("{0}") : floatingPointToExact(to);
        }
        if (to.isFloatingPoint()) {
            return exactToFloatingPoint(from, to);
        }
        String value = from == BOOLEAN && to instanceof DecimalType ? "CAST({0} AS integer)" : "{0}";
        return cast.keyword() + "(" + value + " AS " + TrinoTypes.name(to) + ")";
    }

    /** What only our UBIGINT holds fails even in a TRY_CAST. */
    private String unsigned(Type from) {
        if (!from.isInteger()) {
            throw TrinoCast.refusal(call);
        }
        return "IF({0} < 0%s, %s, %s)"
                .formatted(
                        from.form() == Form.WIDE ? " OR {0} >= DECIMAL '18446744073709551616'" : "",
                        cast.failure(call),
                        call.asResult("{0}"));
    }

    private String exactToFloatingPoint(Type from, Type to) {
        ExactRange source = ExactRange.of(from);
        if (to == FLOAT && from.form() == Form.WIDE) {
            return call.asResult(cast.convert(call, "{0}", from, DOUBLE));
        }
        if (source.scale() == 0 || (to == DOUBLE && source.digits() <= DOUBLE_DIGITS)) {
            return call.asResult("{0}");
        }
        BigDecimal limit = BigDecimal.valueOf(to == FLOAT ? 1L << 24 : 1L << 53, source.scale());
        return "IF(abs({0}) <= %s, %s, %s + %s)"
                .formatted(
                        TrinoNumbers.of(limit),
                        quotient("{0}", source.scale()),
                        call.asResult("truncate({0})"),
                        quotient("{0} % TINYINT '1'", source.scale()));
    }

    /** The digits over their unit, each rounded first. Trino's cast rounds only once, which shows only in many digits. */
    private String quotient(String decimal, int scale) {
        return call.result() == FLOAT || scale <= DOUBLE_DIGITS
                ? call.asResult(decimal)
                : TrinoNumbers.digits(decimal, scale) + " / " + TrinoNumbers.powerOfTen(scale);
    }

    /** Trino's own cast rounds half up, and to a decimal starts from the double's shortest text. */
    private String floatingPointToExact(Type to) {
        ExactRange target = ExactRange.of(to);
        String scaled = call.let(
                "CAST({0} AS double)" + (target.scale() == 0 ? "" : " * " + TrinoNumbers.powerOfTen(target.scale())));
        String whole =
                call.let(TrinoNumbers.whole(scaled, to.isInteger() ? RoundingMode.HALF_EVEN : RoundingMode.HALF_UP));
        double least = target.min().toBigInteger().doubleValue();
        String fits = to.isInteger()
                ? "%1$s >= %2$s AND %1$s < %3$s".formatted(whole, TrinoNumbers.of(least), TrinoNumbers.of(-least))
                : "abs(" + whole + ") < " + TrinoNumbers.powerOfTen(target.digits());
        String digits = to.form() == Form.LONG ? "CAST(" + whole + " AS bigint)" : wideDigits(whole);
        String unit = target.scale() == 0 ? "" : " * " + TrinoNumbers.of(BigDecimal.valueOf(1, target.scale()));
        return "CASE WHEN %s THEN %s WHEN {0} IS NOT NULL THEN %s END"
                .formatted(fits, call.asResult(digits + unit), cast.failure(call));
    }

    private static String wideDigits(String whole) {
        return ("((CAST(truncate(%1$s / %3$s) AS bigint) * %4$s + CAST(truncate(%1$s %% %3$s / %2$s) AS bigint)) * %4$s"
                        + " + CAST(%1$s %% %2$s AS bigint))")
                .formatted(
                        whole,
                        TrinoNumbers.of(PIECE),
                        TrinoNumbers.of(PIECE * PIECE),
                        TrinoNumbers.of(new BigDecimal(PIECE)));
    }
}
