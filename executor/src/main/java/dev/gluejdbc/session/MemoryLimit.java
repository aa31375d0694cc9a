package dev.gluejdbc.session;

import dev.gluejdbc.runtime.Setting;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The setting {@code memory_limit}, in DuckDB's notation. */
final class MemoryLimit {
    static final Setting<Long> SETTING = new Setting<>(
            "memory_limit",
            "The most memory for this connection's queries and tables: 512MB, 2GiB, or a share of the Java heap.",
            "50%",
            MemoryLimit::bytes);

    private static final Pattern SIZE =
            Pattern.compile("([0-9]{1,19}(?:\\.[0-9]{1,19})?) *(%|b|bytes?|([kmgt])(i?)b?)");
    private static final String PREFIXES = "kmgt";

    private MemoryLimit() {}

    private static long bytes(String text) {
        String spelling = text.strip().toLowerCase(Locale.ROOT);
        if (spelling.equals("-1") || spelling.equals("none")) {
            return Long.MAX_VALUE;
        }
        Matcher size = SIZE.matcher(spelling);
        if (!size.matches()) {
            throw Setting.invalid(SETTING.name(), text, "a size with its unit, such as 512MB, 2GiB or 25%");
        }
        double unit = 1;
        if (size.group(2).equals("%")) {
            unit = Runtime.getRuntime().maxMemory() / 100.0;
        } else if (size.group(3) != null) {
            unit = Math.pow(size.group(4).isEmpty() ? 1000 : 1024, PREFIXES.indexOf(size.group(3)) + 1);
        }
        return Math.round(Double.parseDouble(size.group(1)) * unit);
    }
}
