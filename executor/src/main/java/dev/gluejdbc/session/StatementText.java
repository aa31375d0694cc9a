package dev.gluejdbc.session;

import dev.gluejdbc.grammar.ParsedStatement;
import dev.gluejdbc.grammar.StatementSyntax;
import dev.gluejdbc.runtime.Setting;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A statement's text as the {@link History} may show it: without secrets, and not too long.
 *
 * @param hidesValues whether any of the statement's values may be a secret, so that none is shown
 */
record StatementText(String shown, boolean hidesValues) {
    private static final int MAX_LENGTH = 4000;

    /** A text, which may have been cut short, after a word that calls it a secret. */
    private static final Pattern NAMED_SECRET =
            Pattern.compile("(?is)((?:secret|password|pwd|token|credential)\\w{0,32}+[\"']?[\\s:=>]*+)"
                    + "(?:e'(?:[^'\\\\]++|''|\\\\.)*+'?|'(?:[^']++|'')*+'?|\\$\\$.*?(?:\\$\\$|\\z))");

    private static final Pattern URL_USER = Pattern.compile("(?<=://)[^\\s':@/]*+:[^\\s'@]*+@");

    /** As in a presigned URL. A question mark with no equals sign after it is a wildcard. */
    private static final Pattern URL_QUERY = Pattern.compile("(?<=[^\\s'])\\?[\\w-]++=[^\\s']*+");

    static StatementText of(ParsedStatement statement, Extensions extensions) {
        String sql = statement.sql();
        StatementSyntax syntax = statement.syntax() instanceof StatementSyntax.Explain explain
                ? explain.statement()
                : statement.syntax();
        Optional<String> valueless = withoutValues(syntax, extensions);
        boolean explained = statement.syntax() instanceof StatementSyntax.Explain;
        return new StatementText(
                masked(valueless
                        .map(text -> explained ? "EXPLAIN " + text : text)
                        .orElse(sql)),
                valueless.isPresent());
    }

    /** An error may quote a value that it cannot use. */
    Optional<String> shownError(String message) {
        return hidesValues ? Optional.empty() : Optional.of(masked(message));
    }

    /** A secret can be spelled in any way, even without quotes, so these are written anew from their names. */
    private static Optional<String> withoutValues(StatementSyntax syntax, Extensions extensions) {
        if (syntax instanceof StatementSyntax.CreateSecret create) {
            return Optional.of(
                    "CREATE SECRET " + create.name().map(name -> name + " ").orElse("") + "(***)");
        }
        if (syntax instanceof StatementSyntax.Attach attach && !attach.options().isEmpty()) {
            return Optional.of("ATTACH '%s' AS %s (***)".formatted(attach.path(), attach.alias()));
        }
        if (syntax instanceof StatementSyntax.SetVariable set) {
            return Optional.of("SET VARIABLE " + set.name() + " = ***");
        }
        if (syntax instanceof StatementSyntax.SetSetting set
                && extensions
                        .findSetting(set.name())
                        .map(StatementText::mayHoldSecret)
                        .orElse(true)) {
            return Optional.of("SET " + set.name() + " = ***");
        }
        return Optional.empty();
    }

    /** A proxy's address may have its password in it. */
    private static boolean mayHoldSecret(Setting<?> setting) {
        return setting.confidential() || setting.name().contains("proxy");
    }

    /** It masks a little more than it shows, so that a cut cannot leave the start of a URL's password unrecognized. */
    private static String masked(String text) {
        String start = text.substring(0, Math.min(text.length(), 2 * MAX_LENGTH));
        String safe = NAMED_SECRET.matcher(start).replaceAll("$1'***'");
        safe = URL_USER.matcher(safe).replaceAll("***@");
        safe = URL_QUERY.matcher(safe).replaceAll("?***");
        return safe.length() > MAX_LENGTH || start.length() < text.length()
                ? safe.substring(0, Math.min(safe.length(), MAX_LENGTH)) + "..."
                : safe;
    }
}
