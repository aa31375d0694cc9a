package dev.gluejdbc.function.temporal;

import static dev.gluejdbc.function.Signature.ANY;
import static dev.gluejdbc.function.loop.Kernels.boxed;
import static dev.gluejdbc.function.loop.Kernels.longs;
import static dev.gluejdbc.function.loop.Kernels.rows;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_DAY;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_HOUR;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_MINUTE;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_SECOND;
import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.DATE;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.INTEGER;
import static dev.gluejdbc.type.SimpleType.INTERVAL;
import static dev.gluejdbc.type.SimpleType.TIME;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.ScalarDefinition;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.function.loop.Row;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.type.DatePart;
import dev.gluejdbc.type.Dates;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.Zones;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions that make dates, times and intervals from numbers, or look something up in the calendar. */
public final class CalendarFunctions {
    private static final List<Type> DATES = List.of(DATE, TIMESTAMP, TIMESTAMPTZ);

    private static final List<Type> TIMESTAMP_FIELDS = List.of(BIGINT, BIGINT, BIGINT, BIGINT, BIGINT, DOUBLE);
    private static final Type DATE_FIELDS = new StructType(Stream.of("year", "month", "day")
            .map(name -> new StructType.Member(name, BIGINT))
            .toList());

    private static final String DATE_IN_TRINO =
            "CAST(CAST({0} AS varchar) || '-' || CAST({1} AS varchar) || '-' || CAST({2} AS varchar) AS date)";

    private CalendarFunctions() {}

    public static void declare(Declarations functions) {
        functions
                .scalar(
                        "make_date",
                        "The date of a year, month and day, or of days since 1970.",
                        "make_date(2024, 1, 31)")
                .add(
                        List.of(INTEGER),
                        DATE,
                        longs(days -> Math.abs(days) == Dates.INFINITE_DATE ? days : Dates.checkDate(days))
                                .canFail()
                                .inTrino(call ->
                                        "IF({0} NOT BETWEEN -2147483646 AND 2147483646, %s, date_add('day', {0}, DATE '1970-01-01'))"
                                                .formatted(call.fail("Trino has no infinite dates."))))
                .add(
                        List.of(BIGINT, BIGINT, BIGINT),
                        DATE,
                        rows(row -> row.setLong(date(row))).canFail().inTrino(DATE_IN_TRINO))
                .add(
                        List.of(DATE_FIELDS),
                        DATE,
                        boxed(CalendarFunctions::dateOfStruct).canFail());
        functions
                .scalar(
                        "make_timestamptz",
                        "The instant of six fields in a zone, which may run over, or of microseconds since 1970.",
                        "make_timestamptz(2024, 1, 31, 13, 45, 0, 'Asia/Tokyo')")
                .add(
                        List.of(BIGINT),
                        TIMESTAMPTZ,
                        longs(count -> Dates.plus(count, 0)).canFail().inTrino(TimeTemplates.instantAfter("{0}")))
                .add(
                        TIMESTAMP_FIELDS,
                        call -> call.returning(
                                TIMESTAMPTZ,
                                boxed(row -> instant(row, call.zone())).canFail()))
                .add(
                        Stream.concat(TIMESTAMP_FIELDS.stream(), Stream.of(VARCHAR))
                                .toList(),
                        TIMESTAMPTZ,
                        boxed(row -> instant(row, Zones.named(row.getString(6))))
                                .canFail());
        functions
                .scalar(
                        "normalized_interval",
                        "The same length of time, with less than 30 days and less than 24 hours.",
                        "normalized_interval(INTERVAL '50 days 36 hours')")
                .add(List.of(INTERVAL), INTERVAL, TemporalArithmetic.intervals(row -> normalized(row.getInterval(0))));
        functions
                .scalar("make_time", "The time of an hour, minute and seconds.", "make_time(13, 45, 1.5)")
                .add(
                        List.of(BIGINT, BIGINT, DOUBLE),
                        TIME,
                        rows(row -> row.setLong(time(row, 0))).canFail());
        functions
                .scalar(
                        "make_timestamp",
                        "The timestamp of six fields, or of microseconds since 1970.",
                        "make_timestamp(2024, 1, 31, 13, 45, 0)")
                .add(
                        List.of(BIGINT),
                        TIMESTAMP,
                        longs(count -> Dates.plus(count, 0)).canFail().inTrino(TimeTemplates.after("{0}", TIMESTAMP)))
                .add(
                        TIMESTAMP_FIELDS,
                        TIMESTAMP,
                        rows(row -> row.setLong(Dates.timestamp(date(row), time(row, 3))))
                                .canFail()
                                .inTrino(CalendarFunctions::timestampInTrino));
        functions
                .scalar(
                        "date_add",
                        "Adds an interval, or days to a date, as + does.",
                        "date_add(DATE '2024-01-31', INTERVAL 1 MONTH)")
                .add(List.of(ANY, ANY), call -> call.forwardTo("+"));
        for (DatePart unit : DatePart.values()) {
            if (unit.isUnit()) {
                declareInterval(functions, unit);
            }
        }
        declareLookups(functions);
    }

    private static void declareLookups(Declarations functions) {
        functions
                .scalar("last_day", "The last day of the month.", "last_day(DATE '2024-02-10')")
                .addEach(
                        DATES,
                        1,
                        call -> Parts.ofFinite(
                                call.cast(0, DATE),
                                DATE,
                                longs(days -> Dates.isFiniteDate(days) ? Dates.checkDate(Dates.endOfMonth(days)) : days)
                                        .canFail()))
                .inTrino("last_day_of_month({0})");
        functions
                .scalar("days_in_month", "The number of days in the month.", "days_in_month(DATE '2024-02-10')")
                .addEach(
                        DATES,
                        1,
                        call -> Parts.ofFinite(
                                call.cast(0, DATE), BIGINT, longs(days -> Dates.day(Dates.endOfMonth(days)))))
                .inTrino("day(last_day_of_month({0}))");
        functions
                .scalar("dayname", "The English name of the weekday.", "dayname(DATE '2024-01-31')")
                .addEach(
                        DATES,
                        1,
                        call -> Parts.ofFinite(
                                call.cast(0, DATE),
                                VARCHAR,
                                boxed(row -> TimeFormat.DAYS.get(Dates.isoDayOfWeek(row.getLong(0)) - 1))))
                .inTrino(call -> FormatTranslation.named(TimeFormat.DAYS, "day_of_week({0})"));
        functions
                .scalar("monthname", "The English name of the month.", "monthname(DATE '2024-01-31')")
                .addEach(
                        DATES,
                        1,
                        call -> Parts.ofFinite(
                                call.cast(0, DATE),
                                VARCHAR,
                                boxed(row -> TimeFormat.MONTHS.get(Dates.month(row.getLong(0)) - 1))))
                .inTrino(call -> FormatTranslation.named(TimeFormat.MONTHS, "month({0})"));
    }

    private static void declareInterval(Declarations functions, DatePart unit) {
        String plural = unit == DatePart.MILLENNIUM ? "millennia" : unit == DatePart.CENTURY ? "centuries" : unit + "s";
        ScalarDefinition function =
                functions.scalar("to_" + plural, "An interval of so many " + plural + ".", "to_" + plural + "(2)");
        Interval length = unit.length();
        if (unit == DatePart.SECOND || unit == DatePart.MILLISECOND) {
            function.add(
                    List.of(DOUBLE),
                    INTERVAL,
                    TemporalArithmetic.intervals(row -> new Interval(
                                    0,
                                    0,
                                    TemporalArithmetic.toLongExact(
                                            Math.rint(row.getDouble(0) * (double) length.microseconds()))))
                            .inTrino(use -> IntervalTemplates.fraction(use, length)));
        } else {
            Body body = TemporalArithmetic.intervals(row -> TemporalArithmetic.times(length, row.getLong(0)))
                    .inTrino(use -> IntervalTemplates.counted(length));
            function.addEach(
                    length.microseconds() == 0 ? List.of(INTEGER, BIGINT) : List.of(BIGINT),
                    1,
                    call -> call.returning(INTERVAL, body));
        }
    }

    private static Interval normalized(Interval interval) {
        long days = Interval.wholeDays(interval.packed(), interval.microseconds());
        return new Interval(
                Math.toIntExact(Math.floorDiv(days, Interval.DAYS_PER_MONTH)),
                Math.floorMod(days, Interval.DAYS_PER_MONTH),
                Dates.timeOf(interval.microseconds()));
    }

    /** What exceeds a field carries into the next larger one. Here the year before 1 is -1. */
    private static long instant(Row row, ZoneId zone) {
        double microseconds = Math.rint(row.getDouble(5) * MICROSECONDS_PER_SECOND);
        if (IntStream.range(0, 5).anyMatch(field -> row.getLong(field) != (int) row.getLong(field))
                || Double.isNaN(microseconds)
                || Math.abs(row.getDouble(5)) > Integer.MAX_VALUE) {
            throw Dates.outOfRange();
        }
        long year = row.getLong(0) + (row.getLong(0) < 0 ? 1 : 0);
        long days = Dates.startOfMonth(year * 12 + row.getLong(1) - 1) + row.getLong(2) - 1;
        long time =
                row.getLong(3) * MICROSECONDS_PER_HOUR + row.getLong(4) * MICROSECONDS_PER_MINUTE + (long) microseconds;
        return Zones.toInstant(Dates.timestamp(days, time), zone);
    }

    private static @Nullable Object dateOfStruct(Row row) {
        List<@Nullable Object> fields = ((Items) row.getBoxed(0)).values();
        return fields.get(0) instanceof Long year
                        && fields.get(1) instanceof Long month
                        && fields.get(2) instanceof Long day
                ? date(year, month, day)
                : null;
    }

    private static long date(Row row) {
        return date(row.getLong(0), row.getLong(1), row.getLong(2));
    }

    private static long date(long year, long month, long day) {
        if (!Dates.exists(year, month, day)) {
            throw new QueryException(
                    SqlState.DATETIME_OVERFLOW, "There is no date %d-%d-%d.".formatted(year, month, day));
        }
        return Dates.of(year, (int) month, (int) day);
    }

    private static String timestampInTrino(TrinoCall call) {
        String time = "({3} * 60 + {4}) * 60000000 + CAST({5} * 1E6 AS bigint)";
        String count =
                "IF({3} < 0 OR {4} NOT BETWEEN 0 AND 59 OR {5} < 0 OR {5} >= 61 OR %1$s > %2$s, %3$s, date_diff('day', DATE '1970-01-01', %4$s) * %2$s + %1$s)"
                        .formatted(
                                time,
                                MICROSECONDS_PER_DAY,
                                "CAST(fail('There is no such time of day.') AS bigint)",
                                DATE_IN_TRINO);
        // A NULL excuses the other fields.
        return "IF(%s IS NOT NULL, %s)"
                .formatted(String.join(" IS NOT NULL AND ", call.operands()), TimeTemplates.after(count, TIMESTAMP));
    }

    /** A leap second runs into the next minute. */
    private static long time(Row row, int first) {
        long hour = row.getLong(first);
        long minute = row.getLong(first + 1);
        double seconds = row.getDouble(first + 2);
        long time = hour * MICROSECONDS_PER_HOUR
                + minute * MICROSECONDS_PER_MINUTE
                + Math.round(seconds * MICROSECONDS_PER_SECOND);
        boolean valid = hour >= 0 && hour <= 24 && minute >= 0 && minute < 60 && seconds >= 0 && seconds < 61;
        if (!valid || time > MICROSECONDS_PER_DAY) {
            throw new QueryException(
                    SqlState.DATETIME_OVERFLOW, "There is no time %d:%d:%s.".formatted(hour, minute, seconds));
        }
        return time;
    }
}
