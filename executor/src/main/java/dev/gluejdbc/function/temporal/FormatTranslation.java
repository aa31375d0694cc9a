package dev.gluejdbc.function.temporal;

import dev.gluejdbc.function.temporal.TimeFormat.Item;
import dev.gluejdbc.trino.Templates;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.trino.TrinoLiterals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** {@code strftime} in Trino's SQL. Names are spelled out, since Trino's follow the session's language. */
final class FormatTranslation {
    /** The fields that Trino's {@code date_format} writes as we do, with its letters for them. */
    private static final Map<Character, String> PADDED =
            Map.of('d', "%d", 'm', "%m", 'y', "%y", 'H', "%H", 'I', "%h", 'M', "%i", 'S', "%s", 'j', "%j", 'V', "%v");

    private static final Map<Character, String> UNPADDED = Map.of('d', "%e", 'm', "%c", 'H', "%k", 'I', "%l");

    private FormatTranslation() {}

    static String write(TrinoCall call, TimeFormat format, String timestamp) {
        call.requireConstant(1, "format");
        String time = call.let(timestamp);
        List<String> pieces = new ArrayList<>();
        StringBuilder run = new StringBuilder();
        for (Item item : format.items()) {
            String specifier = item.isField()
                    ? (item.padded() ? PADDED : UNPADDED).get(item.symbol())
                    : Character.toString(item.symbol()).replace("%", "%%");
            if (specifier == null) {
                endRun(run, time, pieces);
                pieces.add(field(call, item).formatted(time));
            } else {
                run.append(specifier);
            }
        }
        endRun(run, time, pieces);
        return String.join(" || ", pieces);
    }

    /** The name at a place, which counts from 1. */
    static String named(List<String> names, String place) {
        return "element_at(%s, %s)"
                .formatted(
                        Templates.array(names.stream().map(TrinoLiterals::text).toList()), place);
    }

    /** Trino would round to milliseconds first, and so reach the next second. */
    private static void endRun(StringBuilder run, String time, List<String> pieces) {
        if (!run.isEmpty()) {
            pieces.add("date_format(date_trunc('second', %s), %s)".formatted(time, TrinoLiterals.text(run.toString())));
            run.setLength(0);
        }
    }

    /** With {@code %1$s} for the time. */
    private static String field(TrinoCall call, Item item) {
        return switch (item.symbol()) {
            case 'Y' -> year("year(%1$s)");
            case 'G' -> year("year_of_week(%1$s)");
            case 'A' -> named(TimeFormat.DAYS, "day_of_week(%1$s)");
            case 'a' -> abbreviated(named(TimeFormat.DAYS, "day_of_week(%1$s)"));
            case 'B' -> named(TimeFormat.MONTHS, "month(%1$s)");
            case 'b', 'h' -> abbreviated(named(TimeFormat.MONTHS, "month(%1$s)"));
            case 'p' -> named(List.of("AM", "PM"), "hour(%1$s) / 12 + 1");
            case 'u' -> "CAST(day_of_week(%1$s) AS varchar)";
            case 'w' -> "CAST(day_of_week(%1$s) %% 7 AS varchar)";
            case 'U' -> week("(day_of_year(%1$s) + 6 - day_of_week(%1$s) %% 7) / 7");
            case 'W' -> week("(day_of_year(%1$s) + 7 - day_of_week(%1$s)) / 7");
            case 'y' -> "CAST(abs(year(%1$s)) %% 100 AS varchar)";
            case 'j' -> "CAST(day_of_year(%1$s) AS varchar)";
            case 'M' -> "CAST(minute(%1$s) AS varchar)";
            case 'S' -> "CAST(second(%1$s) AS varchar)";
            case 'f' -> "substr(CAST(%1$s AS varchar), -6)";
            case 'g' -> "substr(CAST(%1$s AS varchar), -6, 3)";
            default -> throw call.refuse("has the field %" + item.symbol() + ", which has no translation");
        };
    }

    private static String year(String number) {
        return "IF(%1$s BETWEEN 0 AND 999, lpad(CAST(%1$s AS varchar), 4, '0'), CAST(%1$s AS varchar))"
                .formatted(number);
    }

    private static String week(String number) {
        return "lpad(CAST(" + number + " AS varchar), 2, '0')";
    }

    private static String abbreviated(String name) {
        return "substr(%s, 1, %s)".formatted(name, TimeFormat.ABBREVIATION_LENGTH);
    }
}
