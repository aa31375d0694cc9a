package dev.gluejdbc.remote.sql;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.trino.TrinoLiterals;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The names within one query. Those of relations end in an underscore and a number, and the labels of columns never do, so
 * neither hides the other.
 */
final class Names {
    private static final int MAX_WORD_LENGTH = 30;
    private static final Pattern NO_LETTERS = Pattern.compile("[^a-z0-9]+");
    private static final Pattern LOOSE_ENDS = Pattern.compile("^[_0-9]+|_(?=[_0-9]*$)");

    private final Map<String, Integer> relations = new HashMap<>();
    private final Set<String> reserved;

    /** @param foreignSql the user's own SQL within the query, whose tables no step may hide */
    Names(String foreignSql) {
        reserved = Set.copyOf(List.of(foreignSql.toLowerCase(Locale.ROOT).split("\\W+")));
    }

    /** Lower-case letters, digits and underscores, from a name of any kind. */
    static String word(String name) {
        String start = name.substring(0, Math.min(name.length(), MAX_WORD_LENGTH));
        String word = LOOSE_ENDS
                .matcher(NO_LETTERS.matcher(start.toLowerCase(Locale.ROOT)).replaceAll("_"))
                .replaceAll("");
        return word.isEmpty() ? "value" : word;
    }

    /** Quoted, and all different. */
    static List<String> labels(List<String> names) {
        Set<String> taken = new HashSet<>();
        Map<String, Integer> repeats = new HashMap<>();
        List<String> labels = new ArrayList<>();
        for (String name : names) {
            String word = word(name);
            String label = word;
            while (!taken.add(label)) {
                label = word + (repeats.merge(word, 1, Integer::sum) + 1);
            }
            labels.add(TrinoLiterals.name(label));
        }
        return labels;
    }

    static List<String> labelsOf(Collection<Column> columns) {
        return labels(columns.stream().map(Column::name).toList());
    }

    /** An item of a select list. */
    static String item(String sql, String label) {
        boolean isNamedSo = sql.endsWith("." + label) && sql.indexOf('"') == sql.length() - label.length();
        return isNamedSo && sql.indexOf(' ') < 0 ? sql : sql + " AS " + label;
    }

    /** A new name for a relation. */
    String alias(String subject) {
        String name;
        do {
            name = subject + "_" + relations.merge(subject, 1, Integer::sum);
        } while (reserved.contains(name));
        return name;
    }
}
