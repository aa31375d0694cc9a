package dev.gluejdbc.function.aggregate;

import static dev.gluejdbc.type.SimpleType.INTERVAL;

import dev.gluejdbc.trino.AggregateTranslation;
import dev.gluejdbc.trino.Templates;
import dev.gluejdbc.trino.TrinoAggregate;
import dev.gluejdbc.trino.TrinoKeys;
import dev.gluejdbc.trino.TrinoLiterals;
import dev.gluejdbc.trino.TrinoNumbers;
import dev.gluejdbc.trino.TrinoTypes;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Form;
import dev.gluejdbc.type.Type;
import java.math.BigDecimal;
import java.util.List;

/** Trino's quantiles are approximate, so exact ones are read from a group's sorted array, {@code _s}. */
record TrinoQuantiles(Fractions fractions, Method method) implements AggregateTranslation {
    enum Method {
        DISCRETE,
        DISCRETE_IN_DECIMAL,
        CONTINUOUS
    }

    /** Beyond these digits, but within a long, we interpolate in doubles that round. */
    private static final int MAX_EXACT_DIGITS = 15;

    @Override
    public String sql(TrinoAggregate use) {
        Type type = use.type(0);
        String sorted = type.isNested() || type == INTERVAL
                ? use.orderedBy(List.of(TrinoKeys.sortKey(use.argument(0), type, false, false)))
                        .presentValues()
                : "array_sort(" + use.orderedBy(List.of()).presentValues() + ")";
        List<String> quantiles = fractions.values().stream()
                .map(fraction -> at(use, Math.abs(fraction)))
                .toList();
        return use.asResult("transform(ARRAY[%s], _s -> IF(cardinality(_s) > 0, %s))[1]"
                .formatted(
                        fractions.descend() ? "reverse(" + sorted + ")" : sorted,
                        fractions.isList() ? Templates.array(quantiles) : quantiles.get(0)));
    }

    private String at(TrinoAggregate use, double fraction) {
        String rank = "_s[greatest(1, CAST(%s AS bigint))]";
        return switch (method) {
            case DISCRETE_IN_DECIMAL ->
                rank.formatted("ceiling(cardinality(_s) * " + TrinoNumbers.of(BigDecimal.valueOf(fraction)) + ")");
            case DISCRETE ->
                rank.formatted("cardinality(_s) - floor(cardinality(_s) - cardinality(_s) * "
                        + TrinoNumbers.of(fraction) + ")");
            case CONTINUOUS -> interpolated(use, fraction);
        };
    }

    private static String interpolated(TrinoAggregate use, double fraction) {
        Type type = use.type(0);
        String position = "((cardinality(_s) - 1) * " + TrinoNumbers.of(fraction) + ")";
        String low = "_s[CAST(floor(" + position + ") AS bigint) + 1]";
        String high = "_s[CAST(ceiling(" + position + ") AS bigint) + 1]";
        String weight = "(" + position + " % 1E0)";
        String between;
        if (type.isFloatingPoint()) {
            between = "%1$s * (1 - %3$s) + %2$s * %3$s".formatted(low, high, weight);
        } else if (type instanceof DecimalType decimal && fraction == 0.5 && decimal.form() == Form.WIDE) {
            between = low + " + " + half("(" + high + " - " + low + ")", decimal);
        } else if (type instanceof DecimalType decimal && fraction == 0.5 && decimal.precision() <= MAX_EXACT_DIGITS) {
            between = half("(" + low + " + " + high + ")", decimal);
        } else {
            between = byDigits(use, low, high, weight);
        }
        return "IF(" + weight + " = 0, " + low + ", " + TrinoTypes.cast(between, type) + ")";
    }

    /** By the steps of {@link Interpolation}, from the values' digits. It fails where those steps leave doubles. */
    private static String byDigits(TrinoAggregate use, String low, String high, String weight) {
        Type type = use.type(0);
        boolean isFromLow = type.form() != Form.LONG;
        String exact = isFromLow ? "_e[2] - _e[1] < %1$s" : "_e[1] > -%1$s AND _e[2] < %1$s";
        String between;
        if (type instanceof DecimalType) {
            between = isFromLow
                    ? "_e[1] + CAST(truncate(CAST(_e[2] - _e[1] AS double) * _e[3]) AS bigint)"
                    : "CAST(truncate(_e[1] + (_e[2] - _e[1]) * _e[3]) AS bigint)";
        } else {
            between = isFromLow
                    ? "_e[1] + CAST((_e[2] - _e[1]) * _e[3] AS bigint)"
                    : "CAST(_e[1] * (1 - _e[3]) + _e[2] * _e[3] AS bigint)";
        }
        String result =
                "CASE WHEN _e[1] = _e[2] THEN _e[1] WHEN %s THEN greatest(_e[1], least(_e[2], %s)) ELSE CAST(fail(%s) AS bigint) END"
                        .formatted(
                                exact.formatted(1L << Interpolation.EXACT_BITS),
                                between,
                                TrinoLiterals.text("A quantile between such large values needs execution = 'local'."));
        return "transform(transform(ARRAY[ROW(%s, %s, %s)], _e -> %s), _e -> %s)[1]"
                .formatted(
                        TrinoDigits.of(use, low),
                        TrinoDigits.of(use, high),
                        weight,
                        result,
                        TrinoDigits.value(type, "_e"));
    }

    /** Cut toward zero. */
    private static String half(String number, DecimalType type) {
        return "(%1$s - %1$s %% %2$s) / 2".formatted(number, TrinoNumbers.of(BigDecimal.valueOf(2, type.scale())));
    }
}
