package dev.gluejdbc.type;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.error.Suggestions;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The fields of a date or time that SQL can name. Some are also units of time. */
public enum DatePart {
    MILLENNIUM("millennium millennia millenniums mil mils millenium"),
    CENTURY("century centuries cent c"),
    DECADE("decade decades dec decs"),
    YEAR("year years yr yrs y"),
    QUARTER("quarter quarters"),
    MONTH("month months mon mons"),
    WEEK("week weeks w weekofyear"),
    DAY("day days d dayofmonth"),
    HOUR("hour hours hr hrs h"),
    MINUTE("minute minutes min mins m"),
    SECOND("second seconds sec secs s"),
    MILLISECOND("millisecond milliseconds ms msec msecs msecond mseconds"),
    MICROSECOND("microsecond microseconds us usec usecs usecond useconds"),
    DAY_OF_WEEK("dayofweek dow weekday"),
    ISO_DAY_OF_WEEK("isodow"),
    DAY_OF_YEAR("dayofyear doy"),
    ISO_YEAR("isoyear"),
    YEAR_WEEK("yearweek"),
    ERA("era"),
    EPOCH("epoch"),
    JULIAN("julian jd"),
    TIMEZONE("timezone"),
    TIMEZONE_HOUR("timezone_hour"),
    TIMEZONE_MINUTE("timezone_minute");

    private static final Map<String, DatePart> BY_NAME = new HashMap<>();

    static {
        for (DatePart part : values()) {
            List.of(part.names.split(" ")).forEach(name -> BY_NAME.put(name, part));
        }
    }

    private final String names;

    DatePart(String names) {
        this.names = names;
    }

    public static Optional<DatePart> find(String name) {
        return Optional.ofNullable(BY_NAME.get(name.toLowerCase(Locale.ROOT)));
    }

    public static DatePart named(String name) {
        return find(name)
                .orElseThrow(() -> new QueryException(
                        SqlState.INVALID_ARGUMENT,
                        "'" + name + "' is not a part of a date or time."
                                + Suggestions.didYouMean(name, BY_NAME.keySet())));
    }

    public boolean isUnit() {
        return compareTo(MICROSECOND) <= 0;
    }

    /** One of this unit. Exactly one of its fields is not zero. */
    public Interval length() {
        return switch (this) {
            case MILLENNIUM -> new Interval(12_000, 0, 0);
            case CENTURY -> new Interval(1200, 0, 0);
            case DECADE -> new Interval(120, 0, 0);
            case YEAR -> new Interval(12, 0, 0);
            case QUARTER -> new Interval(3, 0, 0);
            case MONTH -> new Interval(1, 0, 0);
            case WEEK -> new Interval(0, 7, 0);
            case DAY -> new Interval(0, 1, 0);
            case HOUR -> new Interval(0, 0, Dates.MICROSECONDS_PER_HOUR);
            case MINUTE -> new Interval(0, 0, Dates.MICROSECONDS_PER_MINUTE);
            case SECOND -> new Interval(0, 0, Dates.MICROSECONDS_PER_SECOND);
            case MILLISECOND -> new Interval(0, 0, Dates.MICROSECONDS_PER_MILLISECOND);
            case MICROSECOND -> new Interval(0, 0, 1);
            default ->
                throw new QueryException(
                        SqlState.INVALID_ARGUMENT, "'" + this + "' is not a unit of time. Give one such as 'day'.");
        };
    }

    /** Its main name, which is also that of the function that extracts it. */
    @Override
    public String toString() {
        return names.split(" ", 2)[0];
    }
}
