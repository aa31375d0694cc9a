package dev.gluejdbc.jdbc;

import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the instants by which {@code java.sql}'s dates and times stand for the readings of a clock. */
final class WallClock {
    private static final int NANOSECONDS_PER_MILLISECOND = 1_000_000;

    private WallClock() {}

    /**
     * The instant at which those classes show the given fields, in the calendar's zone or else the JVM's. It goes by
     * fields and not by {@code java.time}'s arithmetic, because before 1582 they count in the Julian calendar.
     */
    static long epochMilliseconds(LocalDateTime reading, @Nullable Calendar calendar) {
        if (calendar == null) {
            return Timestamp.valueOf(reading).getTime();
        }
        Calendar fields = new GregorianCalendar(calendar.getTimeZone(), Locale.ROOT);
        fields.clear();
        fields.set(
                reading.getYear(),
                reading.getMonthValue() - 1,
                reading.getDayOfMonth(),
                reading.getHour(),
                reading.getMinute(),
                reading.getSecond());
        return fields.getTimeInMillis() + reading.getNano() / NANOSECONDS_PER_MILLISECOND;
    }
}
