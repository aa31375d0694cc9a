package dev.gluejdbc.trino;

import dev.gluejdbc.type.SimpleType;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** What the translations of casts, functions and aggregates of numbers share. Each method may repeat its operand. */
public final class TrinoNumbers {
    /** Up to this scale, multiplying a decimal by its unit leaves room for 30 digits before the point. */
    private static final int MAX_MULTIPLIED_SCALE = 4;

    private static final String TWO_TO_THE_63 =
            of(BigDecimal.valueOf(Long.MIN_VALUE).negate());

    private TrinoNumbers() {}

    public static String of(double number) {
        return TrinoLiterals.of(SimpleType.DOUBLE, number);
    }

    /** A decimal of just the digits that it needs. */
    public static String of(BigDecimal number) {
        return "DECIMAL '" + number.toPlainString() + "'";
    }

    /** The double nearest to a power of ten. */
    public static String powerOfTen(int exponent) {
        return "1E" + exponent;
    }

    /** A double as a whole one. Trino's own {@code round} knows only one mode, and drops the sign of -0.0. */
    public static String whole(String number, RoundingMode mode) {
        String template = switch (mode) {
            case CEILING -> "ceiling(%1$s)";
            case FLOOR -> "floor(%1$s)";
            case DOWN -> "truncate(%1$s)";
            case HALF_UP -> "IF(abs(%1$s %% 1E0) >= 5E-1, truncate(%1$s) + sign(%1$s), truncate(%1$s))";
            // A sum from 2^52 up has no bits for a fraction, so adding rounds it.
            case HALF_EVEN -> "IF(abs(%1$s) < %2$s, sign(%1$s) * (abs(%1$s) + %2$s - %2$s), %1$s)";
            default -> throw new IllegalArgumentException(mode.name());
        };
        return template.formatted(number, of(0x1p52));
    }

    /** Trino's bits are those of bigints, so a HUGEINT goes in two: its low 63 bits, and {@linkplain #highBits the rest}. */
    public static String lowBits(String hugeint) {
        return "CAST((%1$s %% %2$s + %2$s) %% %2$s AS bigint)".formatted(hugeint, TWO_TO_THE_63);
    }

    /** With the sign. */
    public static String highBits(String hugeint) {
        return "CAST((%s - %s) / %s AS bigint)".formatted(hugeint, lowBits(hugeint), TWO_TO_THE_63);
    }

    public static String fromHalves(String highBits, String lowBits) {
        return highBits + " * " + TWO_TO_THE_63 + " + " + lowBits;
    }

    /** The double nearest to a decimal's digits without their point. */
    public static String digits(String decimal, int scale) {
        if (scale > MAX_MULTIPLIED_SCALE) {
            return "CAST(replace(CAST(" + decimal + " AS varchar), '.') AS double)";
        }
        return "CAST(" + decimal + (scale == 0 ? "" : " * " + BigDecimal.TEN.pow(scale)) + " AS double)";
    }
}
