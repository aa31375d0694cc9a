package dev.gluejdbc.error;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Finds the name that the user probably meant. */
public final class Suggestions {
    /** Comparing is quadratic, and nobody mistypes a name this long by hand. */
    private static final int MAX_NAME_LENGTH = 255;

    private Suggestions() {}

    /** A sentence to append to a message, with its leading space; empty if no candidate shares much with the name. */
    public static String didYouMean(String name, Collection<String> candidates) {
        if (name.length() > MAX_NAME_LENGTH) {
            return "";
        }
        return candidates.stream()
                .filter(candidate -> distance(name, candidate) * 3 <= 2 * Math.max(name.length(), candidate.length()))
                .min(Comparator.comparingInt((String candidate) -> distance(name, candidate))
                        .thenComparing(Comparator.naturalOrder()))
                .map(closest -> " Did you mean \"" + closest + "\"?")
                .orElse("");
    }

    /** Levenshtein's edit distance, ignoring case. */
    private static int distance(String typed, String candidate) {
        String from = typed.toLowerCase(Locale.ROOT);
        String to = candidate.toLowerCase(Locale.ROOT);
        int[] costs = new int[to.length() + 1];
        for (int column = 0; column < costs.length; column++) {
            costs[column] = column;
        }
        for (int row = 1; row <= from.length(); row++) {
            int diagonal = costs[0];
            costs[0] = row;
            for (int column = 1; column < costs.length; column++) {
                int replace = diagonal + (from.charAt(row - 1) == to.charAt(column - 1) ? 0 : 1);
                diagonal = costs[column];
                costs[column] = Math.min(replace, Math.min(costs[column], costs[column - 1]) + 1);
            }
        }
        return costs[to.length()];
    }
}
