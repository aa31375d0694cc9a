package dev.gluejdbc.function.aggregate;

import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.HUGEINT;
import static dev.gluejdbc.type.SimpleType.INTERVAL;

import dev.gluejdbc.function.loop.ExactRange;
import dev.gluejdbc.trino.AggregateTranslation;
import dev.gluejdbc.trino.TrinoAggregate;
import dev.gluejdbc.trino.TrinoIntervals;
import dev.gluejdbc.trino.TrinoKeys;
import dev.gluejdbc.trino.TrinoNumbers;
import dev.gluejdbc.trino.TrinoTypes;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.Type;
import java.util.function.UnaryOperator;

/** The aggregates that are more than one call in Trino's SQL. They are constants, so that declaring them links no lambda. */
enum TrinoAggregates implements AggregateTranslation {
    COUNT,
    SUM,
    MEAN,
    TIME_MEAN,
    INTERVAL_MEAN,
    PRODUCT,
    MIN,
    MAX,
    ARG_MIN,
    ARG_MAX,
    ARG_MIN_NULL,
    ARG_MAX_NULL,
    LEAST_FEW,
    GREATEST_FEW,
    BOOL_AND,
    BOOL_OR,
    BIT_AND,
    BIT_OR,
    BIT_XOR,
    FIRST,
    LAST,
    ANY_VALUE,
    LIST,
    STRING_AGG;

    @Override
    public String sql(TrinoAggregate use) {
        String value = use.argument(0);
        TrinoAggregate plain = use.withDistinct(false);
        return switch (this) {
            case COUNT -> count(use);
            case SUM -> use.type(0) == DOUBLE ? doubleSum(use) : use.asResult(exactSum(use));
            case MEAN -> mean(use);
            case TIME_MEAN -> timeMean(use);
            case INTERVAL_MEAN -> intervalMean(use);
            case PRODUCT -> use.fold("1E0", "_a * _b");
            case MIN -> extreme(plain, "min");
            case MAX -> extreme(plain, "max");
            case ARG_MIN -> extremeBy(plain, "min_by", true);
            case ARG_MAX -> extremeBy(plain, "max_by", true);
            case ARG_MIN_NULL -> extremeBy(plain, "min_by", false);
            case ARG_MAX_NULL -> extremeBy(plain, "max_by", false);
            case LEAST_FEW -> few(use, "min_by");
            case GREATEST_FEW -> few(use, "max_by");
            case BOOL_AND -> plain.call("bool_and", value);
            case BOOL_OR -> plain.call("bool_or", value);
            case BIT_AND -> bitByBit(use, bits -> plain.call("bitwise_and_agg", bits));
            case BIT_OR -> bitByBit(use, bits -> plain.call("bitwise_or_agg", bits));
            case BIT_XOR -> use.asResult(narrow(use).fold("BIGINT '0'", "bitwise_xor(_a, _b)"));
            case FIRST, LAST ->
                use.takesAnyRow()
                        ? plain.call("arbitrary", "ROW(" + value + ")") + "[1]"
                        : "element_at(%s, %d)".formatted(use.values(), this == FIRST ? 1 : -1);
            case ANY_VALUE ->
                use.takesAnyRow() ? plain.call("arbitrary", value) : "element_at(" + use.presentValues() + ", 1)";
            case LIST -> use.values();
            case STRING_AGG -> joined(use);
        };
    }

    /** Trino has no DISTINCT over a window, so there the values come from an array. */
    private static boolean needsArray(TrinoAggregate use) {
        return use.distinct() && use.window().isPresent();
    }

    private static String count(TrinoAggregate use) {
        return needsArray(use)
                ? "coalesce(cardinality(" + use.presentValues() + "), 0)"
                : use.call("count", use.argument(0));
    }

    private static String doubleSum(TrinoAggregate use) {
        return use.slides() || needsArray(use) ? use.fold("0E0", "_a + _b") : use.call("sum", use.argument(0));
    }

    /** Trino adds integers up in a bigint, which two bigints can overflow, and narrower ones only by the billion. */
    private static String exactSum(TrinoAggregate use) {
        Type type = use.type(0);
        if (needsArray(use) && type != BOOLEAN) {
            Type total = new DecimalType(
                    DecimalType.MAX_PRECISION, ExactRange.of(type).scale());
            return use.fold(TrinoTypes.cast("0", total), "_a + _b");
        }
        String cast = type == BIGINT ? "CAST(%s AS decimal(19,0))" : type == BOOLEAN ? "CAST(%s AS integer)" : "%s";
        return use.call("sum", cast.formatted(use.argument(0)));
    }

    /** Trino's own mean of decimals is a decimal, and that of integers adds doubles. */
    private static String mean(TrinoAggregate use) {
        if (use.type(0) == DOUBLE && !use.slides() && !needsArray(use)) {
            return use.call("avg", use.argument(0));
        }
        String count = count(use);
        if (use.type(0) == DOUBLE) {
            return doubleSum(use) + " / " + count;
        }
        int scale = ExactRange.of(use.type(0)).scale();
        return "%s / (%s * %s)"
                .formatted(TrinoNumbers.digits(exactSum(use), scale), count, TrinoNumbers.powerOfTen(scale));
    }

    /** Rounds as {@link Totals#roundedMean} does. */
    private static String timeMean(TrinoAggregate use) {
        return "transform(ARRAY[ROW(%s, %s)], _t -> %s)[1]"
                .formatted(
                        use.call("sum", "CAST(" + TrinoDigits.of(use, use.argument(0)) + " AS decimal(19,0))"),
                        use.call("count", use.argument(0)),
                        TrinoDigits.value(
                                use.type(0), "(_t[1] - _t[1] % _t[2]) / _t[2] + IF(_t[1] % _t[2] * 2 > _t[2], 1, 0)"));
    }

    /** What is left of each field moves to the next, as in {@link Sums}. */
    private static String intervalMean(TrinoAggregate use) {
        String value = use.argument(0);
        String daysOfMonths = "_t[1] % _t[4] * " + Interval.DAYS_PER_MONTH;
        String spilled = "CAST(_t[2] %% _t[4] + %s %% _t[4] AS decimal(19,0)) * %s"
                .formatted(daysOfMonths, Interval.MICROSECONDS_PER_DAY);
        return "transform(ARRAY[ROW(%s, %s, %s, %s)], _t -> %s)[1]"
                .formatted(
                        use.call("sum", TrinoIntervals.months(value)),
                        use.call("sum", TrinoIntervals.days(value)),
                        use.call("sum", TrinoIntervals.microseconds(value)),
                        use.call("count", value),
                        TrinoIntervals.of(
                                "_t[1]",
                                "_t[1] / _t[4]",
                                "_t[2] / _t[4] + " + daysOfMonths + " / _t[4]",
                                "_t[3] / _t[4] + _t[3] %% _t[4] + (%1$s - %1$s %% _t[4]) / _t[4]".formatted(spilled)));
    }

    /** Trino's {@code max} passes over NaN. */
    private static String extreme(TrinoAggregate use, String name) {
        String value = use.argument(0);
        if (use.type(0).isNested() || use.type(0) == INTERVAL) {
            return use.call(name + "_by", value, TrinoKeys.ordering(value, use.type(0)));
        }
        return use.type(0).isFloatingPoint() && name.equals("max")
                ? "IF(%s, %s, %s)"
                        .formatted(
                                use.call("bool_or", "is_nan(" + value + ")"),
                                use.asResult("nan()"),
                                use.call(name, value))
                : use.call(name, value);
    }

    private static String extremeBy(TrinoAggregate use, String name, boolean skipsNulls) {
        if (!use.order().isEmpty()) {
            throw use.refuse("breaks ties by an ORDER BY, which Trino's does not");
        }
        String key = TrinoKeys.ordering(use.argument(1), use.type(1));
        return use.call(
                name, use.argument(0), skipsNulls ? "IF(" + use.argument(0) + " IS NOT NULL, " + key + ")" : key);
    }

    /** The last argument is the number of values, and the one before it the key. */
    private static String few(TrinoAggregate use, String name) {
        int last = use.arguments().size() - 1;
        boolean isPlain = use.order().isEmpty() && use.window().isEmpty() && !use.distinct();
        if (!isPlain || !use.argument(last).matches("BIGINT '[1-9][0-9]{0,3}'")) {
            throw use.refuse("needs a constant count below 10000 in Trino, and no DISTINCT, ORDER BY or OVER");
        }
        String key = TrinoKeys.ordering(use.argument(last - 1), use.type(last - 1));
        return use.call(
                name, use.argument(0), "IF(" + use.argument(0) + " IS NOT NULL, " + key + ")", use.argument(last));
    }

    private static String bitByBit(TrinoAggregate use, UnaryOperator<String> aggregate) {
        String value = use.argument(0);
        return use.asResult(
                use.type(0) == HUGEINT
                        ? TrinoNumbers.fromHalves(
                                aggregate.apply(TrinoNumbers.highBits(value)),
                                aggregate.apply(TrinoNumbers.lowBits(value)))
                        : aggregate.apply(value));
    }

    private static TrinoAggregate narrow(TrinoAggregate use) {
        if (use.type(0) == HUGEINT) {
            throw use.refuse("needs more than Trino's 64 bits");
        }
        return use;
    }

    private static String joined(TrinoAggregate use) {
        return "IF(%s > 0, array_join(%s, %s))"
                .formatted(
                        use.withDistinct(false).call("count", use.argument(0)),
                        use.presentValues(),
                        use.arguments().size() == 1
                                ? "','"
                                : use.withDistinct(false).call("min", use.argument(1)));
    }
}
