package dev.gluejdbc.runtime;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes in bytes, as people write and read them. */
public final class ByteSizes {
    private static final Pattern SIZE =
            Pattern.compile("([0-9]{1,19}(?:\\.[0-9]{1,19})?) *(b|bytes?|([kmgt])(i?)b?|%?)");
    private static final String PREFIXES = "kMGT";

    private ByteSizes() {}

    /**
     * Reads {@code 512MB} or {@code 2GiB}; {@code none} and {@code -1} are the greatest size.
     *
     * @param otherUnits what a percent sign, or no unit at all, stands for, if anything
     */
    public static Optional<Long> parse(String text, Map<String, Double> otherUnits) {
        String spelling = text.strip().toLowerCase(Locale.ROOT);
        if (spelling.equals("-1") || spelling.equals("none")) {
            return Optional.of(Long.MAX_VALUE);
        }
        Matcher size = SIZE.matcher(spelling);
        if (!size.matches()) {
            return Optional.empty();
        }
        Optional<Double> unit;
        if (size.group(3) != null) {
            int power = PREFIXES.toLowerCase(Locale.ROOT).indexOf(size.group(3)) + 1;
            unit = Optional.of(Math.pow(size.group(4).isEmpty() ? 1000 : 1024, power));
        } else {
            unit = size.group(2).startsWith("b")
                    ? Optional.of(1.0)
                    : Optional.ofNullable(otherUnits.get(size.group(2)));
        }
        return unit.map(bytes -> Math.round(Double.parseDouble(size.group(1)) * bytes));
    }

    /** As {@code 1.5 MB}. */
    public static String format(long bytes) {
        if (bytes < 1000) {
            return bytes + " B";
        }
        double value = bytes / 1000.0;
        int prefix = 0;
        for (; value >= 999.95 && prefix < PREFIXES.length() - 1; prefix++) {
            value /= 1000;
        }
        return String.format(Locale.ROOT, "%.1f %cB", value, PREFIXES.charAt(prefix));
    }
}
