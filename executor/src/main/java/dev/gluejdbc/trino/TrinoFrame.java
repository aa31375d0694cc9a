package dev.gluejdbc.trino;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * The rows that an aggregate over a window sees. Trino lacks EXCLUDE, so a frame with a gap comes in pieces, which are
 * aggregated one by one and then merged.
 *
 * @param pieces what stands between the parentheses of each OVER, with its keywords in upper case
 */
public record TrinoFrame(List<String> pieces) {
    private static final Pattern MOVING_START =
            Pattern.compile("(ROWS|RANGE|GROUPS) (?!(BETWEEN )?UNBOUNDED PRECEDING)");

    /** For Trino's aggregates, the result of two pieces from {@code _a} and {@code _b}, which are theirs. */
    private static final Map<String, String> MERGES = Map.of(
            "count", "_a + _b",
            "sum", "_a + _b",
            "min", "least(_a, _b)",
            "max", "greatest(_a, _b)",
            "bool_and", "_a AND _b",
            "bool_or", "_a OR _b",
            "bitwise_and_agg", "bitwise_and(_a, _b)",
            "bitwise_or_agg", "bitwise_or(_a, _b)",
            "array_agg", "concat(_a, _b)");

    boolean slides() {
        return pieces.stream().anyMatch(MOVING_START.asPredicate());
    }

    /** One of Trino's aggregates over all pieces. Empty if there are several, and its results cannot be merged. */
    Optional<String> call(String name, List<String> operands) {
        String call = name + "(" + String.join(", ", operands) + ")";
        if (pieces.size() == 1 || MERGES.containsKey(name)) {
            return Optional.of(merged(call, MERGES.getOrDefault(name, "")));
        }
        if (!name.equals("min_by") && !name.equals("max_by")) {
            return Optional.empty();
        }
        boolean isLeast = name.equals("min_by");
        String key = (isLeast ? "min(" : "max(") + operands.get(1) + ")";
        String better = "IF(_a[1] IS NULL OR _b[1] %s _a[1], _b, _a)".formatted(isLeast ? "<" : ">");
        return Optional.of(reduce(over -> "ROW(" + key + over + ", " + call + over + ")", better) + "[2]");
    }

    /** @param merge makes one result of {@code _a} and {@code _b}, which are not NULL */
    String merged(String call, String merge) {
        return reduce(over -> call + over, "coalesce(" + merge + ", _a, _b)");
    }

    private String reduce(UnaryOperator<String> result, String step) {
        List<String> results = pieces.stream()
                .map(piece -> result.apply(" OVER (" + piece + ")"))
                .toList();
        return results.size() == 1
                ? results.get(0)
                : "reduce(ARRAY[%s], %s, (_a, _b) -> %s, _a -> _a)"
                        .formatted(results.stream().skip(1).collect(joining(", ")), results.get(0), step);
    }
}
