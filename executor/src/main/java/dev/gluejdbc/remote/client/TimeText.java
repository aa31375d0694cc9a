package dev.gluejdbc.remote.client;

import dev.gluejdbc.type.Dates;
import dev.gluejdbc.type.Interval;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Reads dates and times as Trino writes them: years with any number of digits, and up to twelve digits of a second. */
final class TimeText {
    private static final int SECONDS_END = "00:00:00".length();
    private static final int NANOSECONDS_END = "00:00:00.000000000".length();
    private static final int OFFSET_LENGTH = "+00:00".length();
    private static final int MONTHS_PER_YEAR = 12;

    private TimeText() {}

    static long date(String text) {
        return Dates.checkDate(localDate(text, text.length()).toEpochDay());
    }

    static LocalTime time(String text) {
        int nanoseconds = 0;
        for (int index = SECONDS_END + 1; index < NANOSECONDS_END; index++) {
            nanoseconds = 10 * nanoseconds + (index < text.length() ? number(text, index, index + 1) : 0);
        }
        return LocalTime.of(number(text, 0, 2), number(text, 3, 5), number(text, 6, SECONDS_END), nanoseconds);
    }

    static OffsetTime zonedTime(String text) {
        int offset = Math.max(0, text.length() - OFFSET_LENGTH);
        return time(text.substring(0, offset).strip()).atOffset(ZoneOffset.of(text.substring(offset)));
    }

    static LocalDateTime timestamp(String text) {
        int space = text.indexOf(' ');
        return localDate(text, space).atTime(time(text.substring(space + 1)));
    }

    static Instant instant(String text) {
        int space = Math.max(0, text.lastIndexOf(' '));
        return timestamp(text.substring(0, space))
                .atZone(ZoneId.of(text.substring(space).strip()))
                .toInstant();
    }

    /** Years and months as {@code -1-2}, or days and a time as {@code -1 02:03:04.005}. */
    static Interval interval(String text) {
        String[] fields = text.split(",", -1);
        if (fields.length == 3) {
            return new Interval(Integer.parseInt(fields[0]), Integer.parseInt(fields[1]), Long.parseLong(fields[2]));
        }
        int sign = text.startsWith("-") ? -1 : 1;
        int start = sign < 0 ? 1 : 0;
        int space = text.indexOf(' ');
        if (space < 0) {
            int dash = text.lastIndexOf('-');
            int months = MONTHS_PER_YEAR * number(text, start, dash) + number(text, dash + 1, text.length());
            return new Interval(sign * months, 0, 0);
        }
        long microseconds = time(text.substring(space + 1)).toNanoOfDay() / Dates.NANOSECONDS_PER_MICROSECOND;
        return new Interval(0, sign * number(text, start, space), sign * microseconds);
    }

    private static LocalDate localDate(String text, int end) {
        return LocalDate.of(number(text, 0, end - 6), number(text, end - 5, end - 3), number(text, end - 2, end));
    }

    private static int number(String text, int start, int end) {
        if (start < 0 || start >= end || end > text.length()) {
            throw new NumberFormatException("Too short");
        }
        return Integer.parseInt(text, start, end, 10);
    }
}
