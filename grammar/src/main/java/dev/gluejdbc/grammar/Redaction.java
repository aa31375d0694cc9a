package dev.gluejdbc.grammar;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds secrets in SQL text. It goes by the words, since a mistyped statement has no syntax. */
public final class Redaction {
    private static final Pattern SECRET_NAME =
            Pattern.compile("(?i)secret|passw|pwd|token|credential|proxy|key_?id|external_?id|mfa_?code"
                    + "|(?:access|api|private|encryption)_?key");

    /** Their values can be anything, under any name. */
    private static final Pattern OPEN_STATEMENT = Pattern.compile("(?i)\\b(?:attach\\b[^(;]{0,1000}+\\(|variable\\b)");

    /** A URL's user and password, the query of a presigned URL (no wildcard has an equals sign), and the id of a key. */
    private static final Pattern SECRET_VALUE = Pattern.compile(
            "(?<=://)[^\\s':@/]*+:[^\\s'@]{0,2000}+(?=@)|(?<=[^\\s']\\?)[\\w-]++=[^\\s']*+|A[KS]IA[A-Z0-9]{16}");

    private static final Set<String> ASSIGNMENTS = Set.of("=", "==", ":", ":=", "=>");

    private Redaction() {}

    /** A wide net, for text that is to be kept in a file or quoted in a message. */
    public static boolean mayHoldSecret(String text) {
        return SECRET_NAME.matcher(text).find()
                || OPEN_STATEMENT.matcher(text).find()
                || SECRET_VALUE.matcher(text).find();
    }

    /** Any text, with stars for what is a secret by its own look. */
    public static String maskValues(String text) {
        return SECRET_VALUE.matcher(text).replaceAll("***");
    }

    /** SQL, which may have been cut short, with stars for each string that the name before it calls a secret. */
    public static String maskNamed(String sql) {
        List<Lexeme> lexemes = Lexeme.split(sql).stream()
                .filter(lexeme -> lexeme.kind() != Lexeme.Kind.COMMENT)
                .toList();
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (int index = 1; index < lexemes.size(); index++) {
            Lexeme value = lexemes.get(index);
            boolean isAssigned =
                    index > 1 && ASSIGNMENTS.contains(lexemes.get(index - 1).text());
            Lexeme name = lexemes.get(isAssigned ? index - 2 : index - 1);
            if (value.kind() == Lexeme.Kind.STRING
                    && SECRET_NAME.matcher(name.text()).find()) {
                masked.append(sql, copied, value.start()).append("'***'");
                copied = value.end();
            }
        }
        return masked.append(sql, copied, sql.length()).toString();
    }
}
