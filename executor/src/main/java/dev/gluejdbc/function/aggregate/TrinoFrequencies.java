package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.trino.AggregateTranslation;
import dev.gluejdbc.trino.TrinoAggregate;
import dev.gluejdbc.trino.TrinoKeys;

/** The aggregates that are read from Trino's histogram of the values, {@code _h}. */
enum TrinoFrequencies implements AggregateTranslation {
    HISTOGRAM,
    ENTROPY,
    MODE;

    @Override
    public String sql(TrinoAggregate use) {
        if (!TrinoKeys.isPlain(use.type(0))) {
            throw use.refuse("counts values that Trino tells apart otherwise");
        }
        String counts = use.call("histogram", use.argument(0));
        return switch (this) {
            case HISTOGRAM -> of(counts, "IF(cardinality(_h) > 0, map_from_entries(array_sort(map_entries(_h))))");
            case ENTROPY ->
                "coalesce(transform(ARRAY[ROW(map_values(%s), CAST(%s AS double))], _h -> %s)[1], 0E0)"
                        .formatted(
                                counts,
                                use.call("count", use.argument(0)),
                                "reduce(_h[1], 0E0, (_a, _n) -> _a + _n / _h[2] * (ln(_h[2] / _n) / ln(2)), _a -> _a)");
            case MODE -> mode(use, counts);
        };
    }

    /** Of the most frequent values, the first. If the values are their own order, no array of all rows is needed to find it. */
    private static String mode(TrinoAggregate use, String counts) {
        if (use.order().isEmpty()) {
            throw use.refuse(
                    "breaks ties by the order of its rows, so in Trino it needs an ORDER BY of its own, as in mode(x ORDER BY x)");
        }
        String commonest = "transform(%s, _h -> map_filter(_h[1], (_e, _n) -> _n = _h[2]))[1]"
                .formatted("transform(ARRAY[" + counts + "], _h -> ROW(_h, array_max(map_values(_h))))");
        String firstKey = use.order().get(0);
        if (firstKey.startsWith(use.argument(0) + " NULLS ")) {
            return "array_min(map_keys(" + commonest + "))";
        }
        if (firstKey.startsWith(use.argument(0) + " DESC ")) {
            return "array_max(map_keys(" + commonest + "))";
        }
        return of(
                "ROW(" + use.presentValues() + ", " + commonest + ")",
                "element_at(filter(_h[1], _e -> element_at(_h[2], _e) > 0), 1)");
    }

    private static String of(String named, String body) {
        return "transform(ARRAY[" + named + "], _h -> " + body + ")[1]";
    }
}
