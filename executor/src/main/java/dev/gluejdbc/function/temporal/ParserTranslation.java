package dev.gluejdbc.function.temporal;

import static java.util.stream.Collectors.joining;

import com.google.re2j.SpelledPattern;
import dev.gluejdbc.function.temporal.TimeFormat.Item;
import dev.gluejdbc.trino.Templates;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.trino.TrinoLiterals;
import dev.gluejdbc.type.SimpleType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** {@code strptime} in Trino's SQL. A regular expression picks the fields as {@link TimeParser} does, and Trino checks their ranges. */
final class ParserTranslation {
    /** What {@link Character#isWhitespace} takes. */
    private static final String SPACE =
            "[\\t-\\r\\x{1C}- \\x{1680}\\x{2000}-\\x{2006}\\x{2008}-\\x{200A}\\x{2028}\\x{2029}\\x{205F}\\x{3000}]";

    private static final String OFFSET = "Z|[-+][0-9]{2}(?::?[0-9]{2}(?::?[0-9]{2}|(?![:0-9]))|(?![:0-9]))";

    private final TrinoCall call;

    /** The name of the array of the fields' texts. */
    private final String texts;

    /** The SQL of each field's text, by the letter under which {@link TimeParser} keeps it. */
    private final Map<Character, String> fields = new HashMap<>();

    private ParserTranslation(TrinoCall call) {
        this.call = call;
        texts = call.variable();
    }

    static String read(TrinoCall call, List<TimeFormat> formats, boolean lenient) {
        call.requireConstant(1, "format");
        if (formats.stream().map(TimeFormat::hasZone).distinct().count() > 1) {
            throw call.refuse("needs a zone in all of its formats or in none, in Trino");
        }
        String misfit = call.fail("A text is no time in the format of " + (lenient ? "try_strptime" : "strptime")
                + ", or one that Trino lacks.");
        String isWord = "regexp_like(lower({0}), %s)"
                .formatted(TrinoLiterals.text("\\A" + SPACE + "*(?:-?infinity|epoch)" + SPACE + "*\\z"));
        return formats.stream()
                .map(format -> new ParserTranslation(call).attempt(format))
                .collect(joining(
                        ", ", "coalesce(", ", IF(%s, %s))".formatted(lenient ? isWord : "{0} IS NOT NULL", misfit)));
    }

    /** NULL if the text does not fit. */
    private String attempt(TimeFormat format) {
        StringBuilder pattern = new StringBuilder("\\A" + SPACE + "*+");
        List<String> groups = new ArrayList<>();
        boolean afterSpace = true;
        for (Item item : format.items()) {
            boolean isSpace = Character.isWhitespace(item.symbol());
            if (item.isField()) {
                groups.add("$" + (groups.size() + 1));
                pattern.append("((?>")
                        .append(field(item, texts + "[" + groups.size() + "]"))
                        .append("))");
            } else if (Character.isSurrogate(item.symbol())) {
                throw call.refuse("has a character beyond 16 bits in its format");
            } else if (!isSpace || !afterSpace) {
                pattern.append(isSpace ? SPACE + "++" : SpelledPattern.literal(item.symbol()));
            }
            afterSpace = isSpace;
        }
        return "IF(regexp_like({0}, %1$s), transform(ARRAY[split(regexp_replace({0}, %1$s, '%2$s'), ' ')], %3$s -> %4$s)[1])"
                .formatted(TrinoLiterals.text(pattern + SPACE + "*+\\z"), String.join(" ", groups), texts, time());
    }

    /** Notes the field, and gives its pattern. */
    private String field(Item item, String text) {
        String digits = "[0-9]{1," + item.width() + "}";
        String number = "CAST(" + text + " AS integer)";
        return switch (item.symbol()) {
            case 'Y' -> put('Y', "lpad(" + text + ", 4, '0')", digits);
            case 'y' -> put('Y', "CAST((" + number + " + 31) % 100 + 1969 AS varchar)", digits);
            case 'm', 'd', 'H', 'M', 'S' -> put(item.symbol(), text, digits);
            case 'I' -> put('H', "IF(" + number + " BETWEEN 1 AND 12, " + text + ")", digits);
            case 'f', 'g' -> put('n', text, digits);
            case 'b', 'h', 'B' -> named('m', TimeFormat.MONTHS, item.symbol() != 'B', text);
            case 'a', 'A' -> named('a', TimeFormat.DAYS, item.symbol() == 'a', text);
            case 'p' -> put('p', text, "[aApP][mM]");
            case 'z' -> put('z', text, OFFSET);
            default -> throw call.refuse("has the field %" + item.symbol() + ", which has no translation");
        };
    }

    private String named(char field, List<String> names, boolean abbreviated, String text) {
        List<String> spelled = names.stream()
                .map(name -> (abbreviated ? name.substring(0, TimeFormat.ABBREVIATION_LENGTH) : name)
                        .toUpperCase(Locale.ROOT))
                .toList();
        String place = "CAST(array_position(%s, upper(%s)) AS varchar)"
                .formatted(
                        Templates.array(
                                spelled.stream().map(TrinoLiterals::text).toList()),
                        text);
        return put(field, place, "(?i:" + String.join("|", spelled) + ")");
    }

    private String put(char field, String sql, String pattern) {
        if (fields.put(field, sql) != null) {
            throw call.refuse("reads a field twice, which has no translation");
        }
        return pattern;
    }

    private String time() {
        String hour = get('H', "0");
        if (fields.containsKey('p')) {
            hour = "IF(%1$s <= 12, CAST(%1$s %% 12 + IF(lower(%2$s) = 'pm', 12, 0) AS varchar))"
                    .formatted("CAST(" + hour + " AS integer)", fields.get('p'));
        }
        String clock = "TRY_CAST(concat(%s, '-', %s, '-', %s, ' ', %s, ':', %s, ':', %s, '.', %s) AS timestamp(6))"
                .formatted(
                        get('Y', "1900"),
                        get('m', "1"),
                        get('d', "1"),
                        hour,
                        get('M', "0"),
                        get('S', "0"),
                        get('n', "0"));
        if (call.result() != SimpleType.TIMESTAMPTZ) {
            return clock;
        }
        String offset = "CAST(rpad(regexp_replace(%s, '[^0-9]'), 6, '0') AS bigint)".formatted(fields.get('z'));
        return "date_add('second', IF(starts_with(%1$s, '-'), 1, -1) * (%2$s / 10000 * 3600 + %2$s / 100 %% 100 * 60 + %2$s %% 100), with_timezone(%3$s, 'UTC'))"
                .formatted(fields.get('z'), offset, clock);
    }

    private String get(char field, String otherwise) {
        return fields.getOrDefault(field, TrinoLiterals.text(otherwise));
    }
}
