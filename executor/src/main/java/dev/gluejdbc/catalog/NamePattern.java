package dev.gluejdbc.catalog;

import dev.gluejdbc.spi.NameFilter;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A name with wildcards. Like names, it ignores case. */
public final class NamePattern implements NameFilter {
    private static final int ANY_RUN = -1;
    private static final int ANY_ONE = -2;

    /** Code points and wildcards. */
    private final int[] symbols;

    private NamePattern(IntStream symbols) {
        this.symbols = symbols.toArray();
    }

    /** A pattern of JDBC, with {@code %}, {@code _} and the escape {@code \}. Null matches every name. */
    public static NamePattern like(@Nullable String pattern) {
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
        return new NamePattern(parsed.build());
    }

    /** A pattern whose only wildcard is the star. */
    public static NamePattern starred(String pattern) {
        return new NamePattern(pattern.codePoints().map(symbol -> symbol == '*' ? ANY_RUN : symbol));
    }

    @Override
    public Optional<List<String>> names() {
        return Arrays.stream(symbols).allMatch(symbol -> symbol >= 0)
                ? Optional.of(List.of(new String(symbols, 0, symbols.length)))
                : Optional.empty();
    }

    /** Many tools pass a name without escaping its underscores. */
    @Override
    public boolean singlesOut(String name) {
        int[] letters = Arrays.stream(symbols)
                .map(symbol -> symbol == ANY_ONE ? '_' : symbol)
                .toArray();
        return Arrays.stream(letters).noneMatch(symbol -> symbol == ANY_RUN)
                && new String(letters, 0, letters.length).equalsIgnoreCase(name);
    }

    @Override
    public boolean accepts(String name) {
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
