package dev.gluejdbc.console.editor;

import dev.gluejdbc.grammar.Lexeme;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jline.reader.Candidate;

/** Collects the candidates that start with what has been typed, spelled as they would be inserted. */
final class Offers {
    private final boolean quoted;
    private final String prefix;
    private final Map<String, Candidate> candidates = new LinkedHashMap<>();

    Offers(String typed) {
        this.quoted = typed.startsWith("\"");
        this.prefix = quoted ? Lexeme.split(typed).get(0).name() : typed;
    }

    boolean hasPrefix() {
        return !prefix.isEmpty();
    }

    boolean isEmpty() {
        return candidates.isEmpty();
    }

    List<Candidate> candidates() {
        return List.copyOf(candidates.values());
    }

    void addWords(List<String> words) {
        words.stream().filter(word -> !quoted && matches(word)).forEach(word -> add(word, " "));
    }

    /** In the case in which the user writes. */
    void addKeywords(List<String> keywords) {
        boolean lower = hasPrefix() && prefix.equals(prefix.toLowerCase(Locale.ROOT));
        addWords(keywords.stream()
                .map(keyword -> lower ? keyword.toLowerCase(Locale.ROOT) : keyword)
                .toList());
    }

    void addFunctions(List<String> functions) {
        functions.stream().filter(name -> !quoted && matches(name)).forEach(name -> add(name, "("));
    }

    /** Others write the catalog, and a control character in a name would reach the terminal. */
    void addNames(List<String> names, String suffix) {
        names.stream()
                .filter(name -> matches(name) && name.chars().noneMatch(Character::isISOControl))
                .map(name -> !quoted && Lexeme.isPlainName(name) ? name : '"' + name.replace("\"", "\"\"") + '"')
                .forEach(name -> add(name, suffix));
    }

    private boolean matches(String name) {
        return name.regionMatches(true, 0, prefix, 0, prefix.length());
    }

    /** JLine adds a space itself, once a candidate is the only one left. */
    private void add(String text, String suffix) {
        String value = text + suffix.strip();
        candidates.putIfAbsent(
                value.toLowerCase(Locale.ROOT),
                new Candidate(value, value, null, null, null, null, suffix.equals(" ")));
    }
}
