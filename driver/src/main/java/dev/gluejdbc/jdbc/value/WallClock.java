package dev.gluejdbc.jdbc.value;

import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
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
        if (calendar == null && reading.getYear() > 0) {
            return Timestamp.valueOf(reading).getTime();
        }
        Calendar fields = fieldsIn(calendar);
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

    /** The reverse of {@link #epochMilliseconds}. */
    static LocalDateTime reading(java.util.Date instant, @Nullable Calendar calendar) {
        Calendar fields = fieldsIn(calendar);
        fields.setTime(instant);
        int year = fields.get(Calendar.YEAR);
        // The Julian calendar has leap days that ours lacks, which roll over as they do in the other direction.
        return LocalDate.of(
                        fields.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
                        fields.get(Calendar.MONTH) + 1,
                        1)
                .plusDays(fields.get(Calendar.DAY_OF_MONTH) - 1L)
                .atTime(
                        fields.get(Calendar.HOUR_OF_DAY),
                        fields.get(Calendar.MINUTE),
                        fields.get(Calendar.SECOND),
                        instant instanceof Timestamp precise
                                ? precise.getNanos()
                                : fields.get(Calendar.MILLISECOND) * NANOSECONDS_PER_MILLISECOND);
    }

    private static Calendar fieldsIn(@Nullable Calendar calendar) {
        return new GregorianCalendar(calendar == null ? TimeZone.getDefault() : calendar.getTimeZone(), Locale.ROOT);
    }
}
