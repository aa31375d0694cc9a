package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.trino.AggregateTranslation;
import dev.gluejdbc.trino.TrinoAggregate;

/** The statistics that Trino lacks, or defines otherwise for few rows or for no spread. */
enum TrinoStatistics implements AggregateTranslation {
    VAR_POP,
    STDDEV_POP,
    SEM,
    SKEWNESS,
    KURTOSIS,
    CORR,
    REGR_SLOPE,
    REGR_AVGX,
    REGR_AVGY,
    REGR_SXX,
    REGR_SYY,
    REGR_SXY,
    REGR_R2,
    WEIGHTED_MEAN;

    @Override
    public String sql(TrinoAggregate use) {
        String value = use.argument(0);
        String count = use.call("count", value);
        return switch (this) {
            case VAR_POP -> "IF(%s = 1, 0E0, %s)".formatted(count, use.call("var_pop", value));
            case STDDEV_POP -> "sqrt(" + VAR_POP.sql(use) + ")";
            case SEM -> use.call("stddev_pop", value) + " / sqrt(" + count + ")";
            case SKEWNESS ->
                ifSpread(
                        use,
                        "sqrt(%1$s * (%1$s - 1E0)) / (%1$s - 2) * %2$s".formatted(count, use.call("skewness", value)));
            case KURTOSIS -> ifSpread(use, use.call("kurtosis", value));
            case CORR -> orNan(use, "corr");
            case REGR_SLOPE -> orNan(use, "regr_slope");
            case WEIGHTED_MEAN -> weightedMean(use);
            case REGR_AVGX -> pairedMean(use, 1);
            case REGR_AVGY -> pairedMean(use, 0);
            case REGR_SXX -> squares(use, 1);
            case REGR_SYY -> squares(use, 0);
            case REGR_SXY -> pairs(use) + " * " + use.call("covar_pop", value, use.argument(1));
            case REGR_R2 ->
                "IF(%s <> 0, IF(%s = 0, 1E0, power(%s, 2)))".formatted(squares(use, 1), squares(use, 0), CORR.sql(use));
        };
    }

    /** One argument where the other is not NULL. */
    private static String paired(TrinoAggregate use, int position) {
        if (use.distinct()) {
            throw use.refuse("has DISTINCT, which Trino cannot apply to its pairs");
        }
        return "IF(%s IS NOT NULL, %s)".formatted(use.argument(1 - position), use.argument(position));
    }

    private static String pairs(TrinoAggregate use) {
        return use.call("count", paired(use, 0));
    }

    private static String pairedMean(TrinoAggregate use, int position) {
        return steady(use).call("avg", paired(use, position));
    }

    private static String weightedMean(TrinoAggregate use) {
        return steady(use).call("sum", use.argument(0) + " * " + use.argument(1)) + " / "
                + use.call("sum", paired(use, 1));
    }

    private static TrinoAggregate steady(TrinoAggregate use) {
        if (use.slides()) {
            throw use.refuse("has a sliding frame, over which Trino's mean is not exact");
        }
        return use;
    }

    private static String squares(TrinoAggregate use, int position) {
        return "IF(%1$s = 1, 0E0, %1$s * %2$s)".formatted(pairs(use), use.call("var_pop", paired(use, position)));
    }

    private static String ifSpread(TrinoAggregate use, String figure) {
        return "IF(%1$s <> 0, IF(NOT is_finite(%2$s), %3$s, %2$s))"
                .formatted(
                        use.call("var_pop", use.argument(0)),
                        figure,
                        use.asResult("fail('Overflow in " + use.function().name() + ".')"));
    }

    /** Trino gives NULL for what is not finite, and we only for no pairs. */
    private static String orNan(TrinoAggregate use, String name) {
        return "IF(%s > 0, coalesce(%s, nan()))"
                .formatted(
                        use.withDistinct(false).call("count", use.argument(0) + " + " + use.argument(1)),
                        use.call(name, use.argument(0), use.argument(1)));
    }
}
