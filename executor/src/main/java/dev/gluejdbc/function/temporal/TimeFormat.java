package dev.gluejdbc.function.temporal;

import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_HOUR;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_MILLISECOND;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_MINUTE;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_SECOND;

import dev.gluejdbc.function.cast.TextCursor;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.type.Dates;
import dev.gluejdbc.type.ValueText;
import dev.gluejdbc.type.Zones;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A format of {@code strftime} and {@code strptime}, split into fields once. */
public record TimeFormat(String text, List<Item> items) {
    public static final List<String> DAYS =
            List.of("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday");
    public static final List<String> MONTHS = List.of(
            "January",
            "February",
            "March",
            "April",
            "May",
            "June",
            "July",
            "August",
            "September",
            "October",
            "November",
            "December");
    static final int ABBREVIATION_LENGTH = 3;

    private static final String FIELDS = "aAwudbhBmyYGHIpMSfgnzZjUVW";
    private static final String UNPADDED_FIELDS = "dmyHIMSj";
    private static final Map<Character, String> SHORTHANDS =
            Map.of('c', "%Y-%m-%d %H:%M:%S", 'x', "%Y-%m-%d", 'X', "%H:%M:%S", 'T', "%H:%M:%S");

    /** A field's letter, or a character that stands for itself. */
    public record Item(char symbol, boolean isField, boolean padded) {
        /** How many digits a numeric field has. */
        int width() {
            return switch (symbol) {
                case 'w', 'u' -> 1;
                case 'g', 'j' -> 3;
                case 'Y', 'G' -> 4;
                case 'f' -> 6;
                case 'n' -> 9;
                default -> 2;
            };
        }
    }

    public static TimeFormat of(String text) {
        if (text.isEmpty()) {
            throw Failures.invalid("The format of a time cannot be empty.");
        }
        List<Item> items = new ArrayList<>();
        TextCursor cursor = new TextCursor(text);
        while (!cursor.atEnd()) {
            boolean isField = cursor.accept('%') && cursor.peek() != '%';
            boolean padded = !(isField && cursor.accept('-'));
            char symbol = cursor.peek();
            cursor.accept(symbol);
            String expansion = isField && padded ? SHORTHANDS.get(symbol) : null;
            if (expansion != null) {
                items.addAll(of(expansion).items);
            } else if (!isField || (padded ? FIELDS : UNPADDED_FIELDS).indexOf(symbol) >= 0) {
                items.add(new Item(symbol, isField, padded));
            } else {
                throw Failures.invalid(
                        "The format '%s' has an unknown field before position %d. After %% comes one of %scxXT%%."
                                .formatted(text, cursor.position() + 1, FIELDS));
            }
        }
        return new TimeFormat(text, List.copyOf(items));
    }

    public boolean hasZone() {
        return items.stream().anyMatch(item -> item.isField && (item.symbol == 'z' || item.symbol == 'Z'));
    }

    boolean hasNanoseconds() {
        return items.stream().anyMatch(item -> item.isField && item.symbol == 'n');
    }

    /** Formats an instant in a zone, or without one a wall-clock timestamp. */
    public String format(long timestamp, @Nullable ZoneId zone) {
        return append(new StringBuilder(), timestamp, 0, zone).toString();
    }

    public String formatDate(long days) {
        return appendDate(new StringBuilder(), days).toString();
    }

    StringBuilder appendDate(StringBuilder result, long days) {
        return Dates.isFiniteDate(days) ? append(result, days, 0, 0, 0, null) : ValueText.appendDate(result, days);
    }

    void appendNanoseconds(StringBuilder result, long timestamp) {
        long unit = Dates.isFinite(timestamp) ? Dates.NANOSECONDS_PER_MICROSECOND : 1;
        append(result, Math.floorDiv(timestamp, unit), Math.floorMod(timestamp, unit), null);
    }

    StringBuilder append(StringBuilder result, long timestamp, long nanoseconds, @Nullable ZoneId zone) {
        if (!Dates.isFinite(timestamp)) {
            return ValueText.appendTimestamp(result, timestamp);
        }
        int offset = zone == null ? 0 : Zones.offsetSeconds(timestamp, zone);
        long local = timestamp + offset * MICROSECONDS_PER_SECOND;
        return append(result, Dates.dateOf(local), Dates.timeOf(local), nanoseconds, offset, zone);
    }

    private StringBuilder append(
            StringBuilder result, long days, long time, long nanoseconds, int offset, @Nullable ZoneId zone) {
        for (Item item : items) {
            if (!item.isField) {
                result.append(item.symbol);
                continue;
            }
            switch (item.symbol) {
                case 'a' -> result.append(DAYS.get(Dates.isoDayOfWeek(days) - 1), 0, ABBREVIATION_LENGTH);
                case 'A' -> result.append(DAYS.get(Dates.isoDayOfWeek(days) - 1));
                case 'b', 'h' -> result.append(MONTHS.get(Dates.month(days) - 1), 0, ABBREVIATION_LENGTH);
                case 'B' -> result.append(MONTHS.get(Dates.month(days) - 1));
                case 'p' -> result.append(time < 12 * MICROSECONDS_PER_HOUR ? "AM" : "PM");
                case 'z' -> result.append(ValueText.offset(offset));
                case 'Z' -> result.append(zone == null ? "" : zone.getId());
                case 'n' ->
                    appendDigits(
                            result, item, number('f', days, time) * Dates.NANOSECONDS_PER_MICROSECOND + nanoseconds);
                default -> appendDigits(result, item, number(item.symbol, days, time));
            }
        }
        return result;
    }

    private static void appendDigits(StringBuilder result, Item item, long number) {
        ValueText.appendPadded(result, number, item.padded && number >= 0 ? item.width() : 1);
    }

    private static long number(char field, long days, long time) {
        return switch (field) {
            case 'w' -> Dates.isoDayOfWeek(days) % 7;
            case 'u' -> Dates.isoDayOfWeek(days);
            case 'd' -> Dates.day(days);
            case 'm' -> Dates.month(days);
            case 'y' -> Math.abs(Dates.year(days)) % 100;
            case 'Y' -> Dates.year(days);
            case 'G' -> Dates.isoYear(days);
            case 'j' -> Dates.dayOfYear(days);
            case 'U' -> (Dates.dayOfYear(days) + 6 - Dates.isoDayOfWeek(days) % 7) / 7;
            case 'V' -> Dates.isoWeek(days);
            case 'W' -> (Dates.dayOfYear(days) + 7 - Dates.isoDayOfWeek(days)) / 7;
            case 'H' -> time / MICROSECONDS_PER_HOUR;
            case 'I' -> (time / MICROSECONDS_PER_HOUR + 11) % 12 + 1;
            case 'M' -> time / MICROSECONDS_PER_MINUTE % 60;
            case 'S' -> time / MICROSECONDS_PER_SECOND % 60;
            case 'g' -> time / MICROSECONDS_PER_MILLISECOND % 1000;
            default -> time % MICROSECONDS_PER_SECOND;
        };
    }
}
