package dev.gluejdbc.function.temporal;

import static dev.gluejdbc.function.loop.Kernels.boxed;
import static dev.gluejdbc.function.loop.Kernels.longs;
import static dev.gluejdbc.function.loop.Kernels.longsToDoubles;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_DAY;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_HOUR;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_MILLISECOND;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_MINUTE;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_SECOND;
import static dev.gluejdbc.type.Dates.NANOSECONDS_PER_MICROSECOND;
import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.DATE;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.INTERVAL;
import static dev.gluejdbc.type.SimpleType.TIME;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP_NS;
import static dev.gluejdbc.type.SimpleType.TIMETZ;
import static dev.gluejdbc.type.SimpleType.TIME_NS;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.ScalarDefinition;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.type.DatePart;
import dev.gluejdbc.type.Dates;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.ZonedTimes;
import dev.gluejdbc.type.Zones;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.StructVector;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** {@code date_part}, and a function named after each part. An infinite date has no parts, so they are NULL. */
public final class PartFunctions {
    private static final List<Type> SOURCES = List.of(DATE, TIME, TIME_NS, TIMETZ, TIMESTAMP, TIMESTAMPTZ, INTERVAL);
    private static final List<Type> TIMES = List.of(TIME, TIME_NS, TIMETZ);
    private static final Map<DatePart, String> ALIASES =
            Map.of(DatePart.DAY, " dayofmonth", DatePart.WEEK, " weekofyear", DatePart.DAY_OF_WEEK, " weekday");
    private static final double SECONDS_PER_DAY = 86_400;
    private static final double JULIAN_DAY_OF_EPOCH = 2_440_588;

    private PartFunctions() {}

    public static void declare(Declarations functions) {
        ScalarDefinition datePart = functions.scalar(
                "date_part datepart",
                "A named part of a date, a time or an interval; also EXTRACT. A list of names gives a struct.",
                "date_part('year', DATE '2024-01-31')");
        for (Type source : SOURCES) {
            datePart.add(
                    List.of(VARCHAR, source),
                    call -> Parts.bind(
                            call, DOUBLE, (part, named) -> extract(part, named.with(List.of(named.argument(1))))));
            datePart.add(List.of(new ListType(VARCHAR), source), PartFunctions::struct);
        }
        functions
                .scalar(
                        "nanosecond",
                        "The nanoseconds since the start of the minute.",
                        "nanosecond(TIMESTAMP_NS '2024-01-31 13:45:10.123456789')")
                .addEach(SOURCES, 1, PartFunctions::nanosecond)
                .add(List.of(TIMESTAMP_NS), PartFunctions::nanosecond);
        for (DatePart part : DatePart.values()) {
            ScalarDefinition function =
                    functions.scalar(part + ALIASES.getOrDefault(part, ""), describe(part), example(part));
            List<Type> sources = SOURCES.stream()
                    .filter(source -> !TIMES.contains(source) || isPartOfTime(part))
                    .toList();
            function.addEach(sources, 1, call -> extract(part, call));
            if (part == DatePart.TIMEZONE) {
                ClockFunctions.addZoneConversions(function);
            }
        }
    }

    private static String describe(DatePart part) {
        return switch (part) {
            case WEEK -> "The ISO week.";
            case DAY -> "The day of the month.";
            case MILLISECOND, MICROSECOND -> "The " + part + "s since the start of the minute.";
            case DAY_OF_WEEK -> "0 for Sunday to 6 for Saturday.";
            case ISO_DAY_OF_WEEK -> "1 for Monday to 7 for Sunday.";
            case DAY_OF_YEAR -> "The day of the year.";
            case ISO_YEAR -> "The year to which the ISO week belongs.";
            case YEAR_WEEK -> "The ISO year times 100, plus the ISO week.";
            case ERA -> "1 from the year 1 on, and 0 before.";
            case EPOCH -> "The seconds since 1970, or in a time or an interval.";
            case JULIAN -> "The Julian day.";
            case TIMEZONE -> "The offset from UTC in seconds. With a zone first, AT TIME ZONE.";
            case TIMEZONE_HOUR -> "The hours of the offset from UTC.";
            case TIMEZONE_MINUTE -> "The minutes of the offset from UTC.";
            default -> "The " + part + ".";
        };
    }

    private static String example(DatePart part) {
        return part + (part == DatePart.TIMEZONE ? "('Asia/Tokyo', " : "(") + "TIMESTAMP '2024-01-31 13:45:10')";
    }

    private static Expression extract(DatePart part, CallSite site) {
        CallSite call = site.named(part.toString());
        Type source = call.type(0);
        if (source == INTERVAL) {
            return ofInterval(part, call);
        }
        if (TIMES.contains(source) ? !isPartOfTime(part) : source == DATE && part.compareTo(DatePart.TIMEZONE) >= 0) {
            throw Parts.unsupported(part, source);
        }
        if (source == TIME_NS || source == TIMETZ) {
            return ofOtherTime(part, call);
        }
        if (source == DATE && (part == DatePart.JULIAN || isPartOfTime(part))) {
            return switch (part) {
                case EPOCH ->
                    Parts.ofFinite(
                            call,
                            DOUBLE,
                            longsToDoubles(days -> (double) days * SECONDS_PER_DAY)
                                    .inTrino("date_diff('day', DATE '1970-01-01', {0}) * 86400E0"));
                case JULIAN ->
                    Parts.ofFinite(call, DOUBLE, longsToDoubles(days -> JULIAN_DAY_OF_EPOCH + (double) days));
                default -> Parts.ofFinite(call, BIGINT, longs(days -> 0).inTrino("IF({0} IS NOT NULL, BIGINT '0')"));
            };
        }
        if (source == TIMESTAMPTZ && (part == DatePart.YEAR || part == DatePart.DECADE)) {
            // As in DuckDB, the years of an instant count within its era.
            int span = part.length().months() / 12;
            return Parts.ofFinite(
                    call.named(part + "_of_era").cast(0, DATE),
                    BIGINT,
                    longs(days -> Math.max(Dates.year(days), 1 - Dates.year(days)) / span)
                            .inTrino("greatest(year({0}), 1 - year({0})) / " + span));
        }
        CallSite local = source == TIME ? call : call.cast(0, TIMESTAMP);
        return switch (part) {
            case EPOCH ->
                Parts.ofFinite(
                        call,
                        DOUBLE,
                        longsToDoubles(time -> (double) time / MICROSECONDS_PER_SECOND)
                                .inTrino(PartFunctions::epochInTrino));
            case JULIAN ->
                Parts.ofFinite(
                        local,
                        DOUBLE,
                        longsToDoubles(time -> JULIAN_DAY_OF_EPOCH
                                + (double) Dates.dateOf(time)
                                + (double) Dates.timeOf(time) / MICROSECONDS_PER_DAY));
            case TIMEZONE, TIMEZONE_HOUR, TIMEZONE_MINUTE ->
                Parts.ofFinite(call, BIGINT, offset(part, source == TIMESTAMPTZ ? call.zone() : ZoneOffset.UTC));
            case HOUR, MINUTE, SECOND, MILLISECOND, MICROSECOND ->
                Parts.ofFinite(
                        local, BIGINT, longs(ofClock(part, source == TIME)).inTrino(clockInTrino(part)));
            default ->
                Parts.ofFinite(call.cast(0, DATE), BIGINT, longs(ofDate(part)).inTrino(dateInTrino(part)));
        };
    }

    private static Expression ofOtherTime(DatePart part, CallSite call) {
        boolean zoned = call.type(0) == TIMETZ;
        LongUnaryOperator time = timeOfDay(call.type(0));
        return switch (part) {
            case EPOCH ->
                call.returning(
                        DOUBLE, longsToDoubles(value -> (double) time.applyAsLong(value) / MICROSECONDS_PER_SECOND));
            case TIMEZONE, TIMEZONE_HOUR, TIMEZONE_MINUTE ->
                call.returning(BIGINT, longs(value -> ofOffset(part, zoned ? ZonedTimes.offset(value) : 0)));
            default -> call.returning(BIGINT, longs(ofClock(part, true).compose(time)));
        };
    }

    /** The microseconds since midnight of a TIMETZ or a TIME_NS. */
    static LongUnaryOperator timeOfDay(Type type) {
        return type == TIMETZ ? ZonedTimes::time : value -> value / NANOSECONDS_PER_MICROSECOND;
    }

    private static Expression nanosecond(CallSite call) {
        if (call.type(0) == TIMESTAMP_NS || call.type(0) == TIME_NS) {
            return Parts.ofFinite(
                    call,
                    BIGINT,
                    longs(time -> Math.floorMod(time, MICROSECONDS_PER_MINUTE * NANOSECONDS_PER_MICROSECOND)));
        }
        return call.with(List.of(extract(DatePart.MICROSECOND, call)))
                .returning(
                        BIGINT,
                        longs(count -> count * NANOSECONDS_PER_MICROSECOND).inTrino("{0} * 1000"));
    }

    /** The source is computed once, and each member from it. */
    private static Expression struct(CallSite call) {
        List<String> names = call.requireNames(0, "list of parts");
        Column source = new Column(0, "source", call.type(1));
        CallSite ofSource = call.with(List.of(source));
        List<Expression> parts = names.stream()
                .map(DatePart::named)
                .map(part -> extract(
                        part,
                        source.type() == DATE && part.compareTo(DatePart.TIMEZONE) >= 0
                                ? ofSource.cast(0, TIMESTAMP)
                                : ofSource))
                .toList();
        Type type = new StructType(IntStream.range(0, names.size())
                .mapToObj(index ->
                        new StructType.Member(names.get(index), parts.get(index).type()))
                .toList());
        Body body = new Body(constants -> {
            List<Evaluator> members = parts.stream()
                    .map(part -> Evaluator.of(part, List.of(source)))
                    .toList();
            return (arguments, result, count) -> {
                for (int index = 0; index < members.size(); index++) {
                    ((StructVector) result)
                            .borrow(index, members.get(index).flat(new Batch(count, arguments[1]), null, count));
                }
            };
        });
        return call.returning(type, body.canFailIf(parts.stream().anyMatch(Expression::canFail)));
    }

    private static boolean isPartOfTime(DatePart part) {
        return switch (part) {
            case HOUR, MINUTE, SECOND, MILLISECOND, MICROSECOND, EPOCH, TIMEZONE, TIMEZONE_HOUR, TIMEZONE_MINUTE ->
                true;
            default -> false;
        };
    }

    private static LongUnaryOperator ofDate(DatePart part) {
        return switch (part) {
            case MILLENNIUM -> days -> ordinal(Dates.year(days), 1000);
            case CENTURY -> days -> ordinal(Dates.year(days), 100);
            case DECADE -> days -> Dates.year(days) / 10;
            case YEAR -> Dates::year;
            case QUARTER -> days -> (Dates.month(days) + 2) / 3;
            case MONTH -> Dates::month;
            case WEEK -> Dates::isoWeek;
            case DAY -> Dates::day;
            case DAY_OF_WEEK -> days -> Dates.isoDayOfWeek(days) % 7;
            case ISO_DAY_OF_WEEK -> Dates::isoDayOfWeek;
            case DAY_OF_YEAR -> Dates::dayOfYear;
            case ISO_YEAR -> Dates::isoYear;
            case YEAR_WEEK ->
                days -> Dates.isoYear(days) * 100 + (Dates.isoYear(days) > 0 ? 1 : -1) * Dates.isoWeek(days);
            case ERA -> days -> Dates.year(days) > 0 ? 1 : 0;
            default -> throw new IllegalArgumentException(part + " is not part of a date");
        };
    }

    private static String dateInTrino(DatePart part) {
        return switch (part) {
            case MILLENNIUM, CENTURY ->
                "IF(year({0}) > 0, (year({0}) - 1) / %1$s + 1, year({0}) / %1$s - 1)"
                        .formatted(part.length().months() / 12);
            case DECADE -> "year({0}) / 10";
            case DAY_OF_WEEK -> "day_of_week({0}) % 7";
            case ISO_DAY_OF_WEEK -> "day_of_week({0})";
            case DAY_OF_YEAR -> "day_of_year({0})";
            case ISO_YEAR -> "year_of_week({0})";
            case YEAR_WEEK -> "year_of_week({0}) * 100 + IF(year_of_week({0}) > 0, 1, -1) * week({0})";
            case ERA -> "CAST(year({0}) > 0 AS bigint)";
            default -> part + "({0})";
        };
    }

    /** The first century began with the year 1, and the one before it is -1. */
    private static long ordinal(long year, int span) {
        return year > 0 ? (year - 1) / span + 1 : year / span - 1;
    }

    /** Only a TIME has an hour 24. */
    private static LongUnaryOperator ofClock(DatePart part, boolean isTime) {
        return switch (part) {
            case HOUR -> time -> (isTime ? time : Dates.timeOf(time)) / MICROSECONDS_PER_HOUR;
            case MINUTE -> time -> Math.floorMod(time, MICROSECONDS_PER_HOUR) / MICROSECONDS_PER_MINUTE;
            case SECOND -> time -> Math.floorMod(time, MICROSECONDS_PER_MINUTE) / MICROSECONDS_PER_SECOND;
            case MILLISECOND -> time -> Math.floorMod(time, MICROSECONDS_PER_MINUTE) / MICROSECONDS_PER_MILLISECOND;
            default -> time -> Math.floorMod(time, MICROSECONDS_PER_MINUTE);
        };
    }

    private static String clockInTrino(DatePart part) {
        return switch (part) {
            case MILLISECOND -> "second({0}) * 1000 + millisecond({0})";
            case MICROSECOND -> "second({0}) * 1000000 + " + TimeTemplates.fraction("{0}");
            default -> part + "({0})";
        };
    }

    private static String epochInTrino(TrinoCall call) {
        return call.type(0) == TIME ? TimeTemplates.timeOfDay("{0}") + " / 1E6" : TimeTemplates.seconds(call);
    }

    private static Body offset(DatePart part, ZoneId zone) {
        return longs(instant -> ofOffset(part, Zones.offsetSeconds(instant, zone)));
    }

    private static long ofOffset(DatePart part, int seconds) {
        return part == DatePart.TIMEZONE
                ? seconds
                : part == DatePart.TIMEZONE_HOUR ? seconds / 3600 : seconds / 60 % 60;
    }

    private static Expression ofInterval(DatePart part, CallSite call) {
        if (part == DatePart.EPOCH) {
            return call.returning(
                    DOUBLE,
                    boxed(row -> seconds(row.getInterval(0))).inTrino(use -> IntervalTemplates.part(use, part)));
        }
        ToLongFunction<Interval> field = switch (part) {
            case MILLENNIUM, CENTURY, DECADE, YEAR ->
                interval -> interval.months() / part.length().months();
            case QUARTER -> interval -> interval.months() % 12 / 3 + 1;
            case MONTH -> interval -> interval.months() % 12;
            case DAY -> Interval::days;
            case HOUR -> interval -> interval.microseconds() / MICROSECONDS_PER_HOUR;
            case MINUTE -> interval -> interval.microseconds() % MICROSECONDS_PER_HOUR / MICROSECONDS_PER_MINUTE;
            case SECOND, MILLISECOND, MICROSECOND ->
                interval -> interval.microseconds()
                        % MICROSECONDS_PER_MINUTE
                        / part.length().microseconds();
            default -> throw Parts.unsupported(part, INTERVAL);
        };
        return call.returning(
                BIGINT,
                boxed(row -> field.applyAsLong(row.getInterval(0))).inTrino(use -> IntervalTemplates.part(use, part)));
    }

    /** Here a whole year has 365.25 days, and any other month 30. */
    private static double seconds(Interval interval) {
        int years = interval.months() / 12;
        double days = years * 365.25 + interval.months() % 12 * Interval.DAYS_PER_MONTH + interval.days();
        return days * SECONDS_PER_DAY + (double) interval.microseconds() / MICROSECONDS_PER_SECOND;
    }
}
