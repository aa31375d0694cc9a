package dev.gluejdbc.jdbc;

import java.sql.DatabaseMetaData;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A pattern of {@link DatabaseMetaData}: {@code %}, {@code _} and the escape {@code \}. Like names, it ignores case. */
final class NamePattern {
    private static final int ANY_RUN = -1;
    private static final int ANY_ONE = -2;

    /** Code points and wildcards. */
    private final int[] symbols;

    /** A null pattern matches every name. */
    NamePattern(@Nullable String pattern) {
        int[] written = (pattern == null ? "%" : pattern).codePoints().toArray();
        IntStream.Builder parsed = IntStream.builder();
        for (int index = 0; index < written.length; index++) {
            int symbol = written[index];
            if (symbol == '\\' && index + 1 < written.length) {
                parsed.add(written[++index]);
            } else {
                parsed.add(symbol == '%' ? ANY_RUN : symbol == '_' ? ANY_ONE : symbol);
            }
        }
        symbols = parsed.build().toArray();
    }

    /** The only name that matches, if there is no wildcard; it can be fetched without a listing. */
    Optional<String> exactName() {
        return Arrays.stream(symbols).allMatch(symbol -> symbol >= 0)
                ? Optional.of(new String(symbols, 0, symbols.length))
                : Optional.empty();
    }

    boolean matches(String name) {
        int[] letters = name.codePoints().toArray();
        // Whether the symbols so far match each prefix of the name. A regex would backtrack exponentially.
        boolean[] matched = new boolean[letters.length + 1];
        matched[0] = true;
        for (int symbol : symbols) {
            if (symbol == ANY_RUN) {
                for (int length = 1; length <= letters.length; length++) {
                    matched[length] |= matched[length - 1];
                }
            } else {
                for (int length = letters.length; length > 0; length--) {
                    matched[length] = matched[length - 1]
                            && (symbol == ANY_ONE
                                    || Character.toLowerCase(symbol) == Character.toLowerCase(letters[length - 1]));
                }
                matched[0] = false;
            }
        }
        return matched[letters.length];
    }
}
