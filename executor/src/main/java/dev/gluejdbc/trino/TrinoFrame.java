package dev.gluejdbc.trino;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The rows that an aggregate over a window sees. Trino lacks EXCLUDE, so a frame with a gap comes in pieces, which are
 * aggregated one by one and then merged.
 */
public record TrinoFrame(List<Piece> pieces) {
    /**
     * Some of the rows.
     *
     * @param over what stands between the parentheses of OVER, with its keywords in upper case
     * @param condition SQL for whether these rows belong to the frame
     * @param isBackwards whether OVER has them in the opposite of the frame's order
     */
    public record Piece(String over, String condition, boolean isBackwards) {}

    private static final Pattern MOVING_START =
            Pattern.compile("(ROWS|RANGE|GROUPS) (?!(BETWEEN )?UNBOUNDED PRECEDING)");

    /** The frame that Trino's own OVER gives. */
    public static TrinoFrame whole(String over) {
        return new TrinoFrame(List.of(new Piece(over, "true", false)));
    }

    boolean slides() {
        return pieces.stream().map(Piece::over).anyMatch(MOVING_START.asPredicate());
    }

    /** One of Trino's aggregates over all pieces. Empty if there are several, and its results cannot be merged. */
    Optional<String> call(String name, List<String> operands) {
        String call = name + "(" + String.join(", ", operands) + ")";
        if (pieces.size() == 1) {
            return Optional.of(over(call, pieces.get(0)));
        }
        return Optional.ofNullable(
                switch (name) {
                    case "count" -> "coalesce(" + merged(call, "_a + _b") + ", 0)";
                    case "sum" -> merged(call, "_a + _b");
                    case "min" -> merged(call, "least(_a, _b)");
                    case "max" -> merged(call, "greatest(_a, _b)");
                    case "bool_and" -> merged(call, "_a AND _b");
                    case "bool_or" -> merged(call, "_a OR _b");
                    case "bitwise_and_agg" -> merged(call, "bitwise_and(_a, _b)");
                    case "bitwise_or_agg" -> merged(call, "bitwise_or(_a, _b)");
                    case "min_by" -> best(call, "min(" + operands.get(1) + ")", "<");
                    case "max_by" -> best(call, "max(" + operands.get(1) + ")", ">");
                    case "array_agg" ->
                        reduce(
                                piece -> (piece.isBackwards ? "reverse(%s)" : "%s").formatted(over(call, piece)),
                                "concat(_a, _b)");
                    default -> null;
                });
    }

    /** @param merge makes one result of {@code _a} and {@code _b}, which are those of two pieces */
    String merged(String call, String merge) {
        return reduce(piece -> over(call, piece), merge);
    }

    private String best(String call, String key, String beats) {
        return reduce(
                        piece -> "ROW(" + over(key, piece) + ", " + over(call, piece) + ")",
                        "IF(_a[1] IS NULL OR _b[1] " + beats + " _a[1], _b, _a)")
                + "[2]";
    }

    /** Passes over the results that are NULL. */
    private String reduce(Function<Piece, String> result, String merge) {
        if (pieces.size() == 1) {
            return result.apply(pieces.get(0));
        }
        List<String> results = pieces.stream()
                .map(piece -> "IF(" + piece.condition + ", " + result.apply(piece) + ")")
                .toList();
        return "reduce(ARRAY[%s], %s, (_a, _b) -> coalesce(%s, _a, _b), _a -> _a)"
                .formatted(String.join(", ", results.subList(1, results.size())), results.get(0), merge);
    }

    private static String over(String call, Piece piece) {
        return call + " OVER (" + piece.over + ")";
    }
}
