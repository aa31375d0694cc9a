package dev.gluejdbc.function.temporal;

import static dev.gluejdbc.function.loop.Kernels.boxed;
import static dev.gluejdbc.function.loop.Kernels.longPairs;
import static dev.gluejdbc.function.loop.Kernels.longs;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_DAY;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_HOUR;
import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.DATE;
import static dev.gluejdbc.type.SimpleType.INTERVAL;
import static dev.gluejdbc.type.SimpleType.TIME;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.ScalarDefinition;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.trino.ScalarTranslation;
import dev.gluejdbc.type.DatePart;
import dev.gluejdbc.type.Dates;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.Zones;
import dev.gluejdbc.vector.LongVector;
import java.time.ZoneId;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** Functions that round times down to a unit, or count the units between two. */
public final class UnitFunctions {
    private UnitFunctions() {}

    public static void declare(Declarations functions) {
        ScalarDefinition trunc = functions.scalar(
                "date_trunc datetrunc",
                "The start of the unit in which a time lies.",
                "date_trunc('month', DATE '2024-01-31')");
        for (Type type : List.of(DATE, TIMESTAMP, TIMESTAMPTZ, INTERVAL)) {
            Type result = type == DATE ? TIMESTAMP : type;
            trunc.add(
                    List.of(VARCHAR, type), call -> Parts.bind(call.cast(1, result), result, UnitFunctions::truncate));
        }
        ScalarDefinition diff = functions.scalar(
                "date_diff datediff",
                "How many boundaries of a unit lie between two times.",
                "date_diff('month', DATE '2024-01-31', DATE '2024-02-01')");
        ScalarDefinition sub = functions.scalar(
                "date_sub datesub",
                "How many whole units lie between two times.",
                "date_sub('month', DATE '2024-01-31', DATE '2024-03-01')");
        for (Type type : List.of(DATE, TIME, TIMESTAMP, TIMESTAMPTZ)) {
            diff.add(
                    List.of(VARCHAR, type, type),
                    call -> Parts.bind(call, BIGINT, (part, named) -> count(part, named, true)));
            sub.add(
                    List.of(VARCHAR, type, type),
                    call -> Parts.bind(call, BIGINT, (part, named) -> count(part, named, false)));
        }
        functions
                .scalar(
                        "age",
                        "The years, months, days and time from the second timestamp to the first.",
                        "age(TIMESTAMP '2024-03-01', TIMESTAMP '2020-01-31')")
                .addEach(List.of(TIMESTAMP, TIMESTAMPTZ), 2, UnitFunctions::age)
                .addEach(
                        List.of(TIMESTAMP, TIMESTAMPTZ),
                        1,
                        call -> age(call.with(List.of(ClockFunctions.now(call, DATE), call.argument(0)))));
    }

    /** A part that is no unit stands for the unit in which it counts. */
    private static DatePart unit(DatePart part) {
        return switch (part) {
            case DAY_OF_WEEK, ISO_DAY_OF_WEEK, DAY_OF_YEAR, JULIAN -> DatePart.DAY;
            case YEAR_WEEK -> DatePart.WEEK;
            case ISO_YEAR -> DatePart.YEAR;
            case EPOCH -> DatePart.SECOND;
            default -> part;
        };
    }

    /** The same, but an ISO year stays itself, since it starts on another day. */
    private static DatePart exactUnit(DatePart part) {
        return part == DatePart.ISO_YEAR ? part : unit(part);
    }

    private static Expression truncate(DatePart part, CallSite call) {
        Type type = call.type(1);
        Interval unit = unit(part).length();
        if (type == INTERVAL) {
            return call.returning(INTERVAL, boxed(row -> truncate(row.getInterval(1), unit)));
        }
        boolean zoned = type == TIMESTAMPTZ && !Zones.isUtc(call.zone());
        LongUnaryOperator operation = zoned ? truncation(part, call.zone()) : truncation(part);
        Body body = longs(operation).canFailIf(zoned);
        return call.returning(
                type,
                Parts.afterName(unit.months() > 0 ? stayingFinite(body) : body)
                        .inTrino(use -> UnitTranslation.truncation(use, exactUnit(part), call.zone())));
    }

    /** The month or year of the very first timestamps starts before any timestamp. Real data has none, so the planner is not told. */
    private static Body stayingFinite(Body truncation) {
        return new Body(
                constants -> {
                    Kernel kernel = truncation.kernels().create(constants);
                    return (arguments, result, count) -> {
                        kernel.apply(arguments, result, count);
                        long[] times = ((LongVector) arguments[0]).values();
                        long[] starts = ((LongVector) result).values();
                        for (int row = 0; row < count; row++) {
                            if (starts[row] == -Dates.INFINITE_TIMESTAMP
                                    && Dates.isFinite(times[row])
                                    && !result.isNull(row)) {
                                throw Dates.outOfRange();
                            }
                        }
                    };
                },
                truncation.traits());
    }

    /** As in DuckDB, units below an hour keep the offset, and longer ones are looked up on the wall clock. */
    private static LongUnaryOperator truncation(DatePart part, ZoneId zone) {
        long length = unit(part).length().microseconds();
        if (length > 0 && length < MICROSECONDS_PER_HOUR) {
            return instant ->
                    Dates.isFinite(instant) ? instant - Math.floorMod(Zones.toLocal(instant, zone), length) : instant;
        }
        LongUnaryOperator local = truncation(part);
        return instant -> Zones.toInstant(local.applyAsLong(Zones.toLocal(instant, zone)), zone);
    }

    private static LongUnaryOperator truncation(DatePart part) {
        Interval unit = unit(part).length();
        if (part == DatePart.ISO_YEAR) {
            return ofDays(days -> Dates.startOfIsoYear(Dates.isoYear(days)));
        }
        if (unit.months() > 0) {
            return ofDays(days -> Dates.startOfMonth(period(days, unit.months()) * unit.months()));
        }
        if (unit.days() > 1) {
            return ofDays(Dates::startOfWeek);
        }
        // The JIT divides by a constant many times faster than by a variable.
        return switch (unit(part)) {
            case DAY -> time -> floor(time, MICROSECONDS_PER_DAY);
            case HOUR -> time -> floor(time, MICROSECONDS_PER_HOUR);
            case MINUTE -> time -> floor(time, Dates.MICROSECONDS_PER_MINUTE);
            case SECOND -> time -> floor(time, Dates.MICROSECONDS_PER_SECOND);
            default -> time -> floor(time, unit.microseconds());
        };
    }

    private static long floor(long time, long length) {
        return Dates.isFinite(time) ? time - Math.floorMod(time, length) : time;
    }

    private static LongUnaryOperator ofDays(LongUnaryOperator truncation) {
        return time -> Dates.isFinite(time) ? Dates.midnight(truncation.applyAsLong(Dates.dateOf(time))) : time;
    }

    /** Numbers the spans of so many months. Spans of several years are counted outward from year 0. */
    private static long period(long days, int months) {
        return months > 12 ? Dates.year(days) / (months / 12) : Math.floorDiv(Dates.monthNumber(days), months);
    }

    private static Interval truncate(Interval value, Interval unit) {
        if (unit.months() > 0) {
            return new Interval(value.months() - value.months() % unit.months(), 0, 0);
        }
        if (unit.days() > 0) {
            return new Interval(value.months(), value.days() - value.days() % unit.days(), 0);
        }
        return new Interval(
                value.months(), value.days(), value.microseconds() - value.microseconds() % unit.microseconds());
    }

    /** Days and longer units are counted on the wall clock, and shorter ones in elapsed time. */
    private static Expression count(DatePart part, CallSite site, boolean boundaries) {
        if (part == DatePart.ERA && site.type(1) == TIMESTAMPTZ) {
            return Parts.ofFinite(
                    site.cast(1, DATE).cast(2, DATE),
                    BIGINT,
                    Parts.afterName(longPairs(
                            (start, end) -> (Dates.year(end) > 0 ? 1 : 0) - (Dates.year(start) > 0 ? 1 : 0))));
        }
        if (part == DatePart.YEAR_WEEK && boundaries && site.type(1) == TIMESTAMPTZ) {
            return Parts.ofFinite(
                    site.cast(1, DATE).cast(2, DATE),
                    BIGINT,
                    Parts.afterName(longPairs((start, end) -> (Dates.startOfWeek(end) - Dates.startOfWeek(start))
                            / DatePart.WEEK.length().days())));
        }
        Interval unit = unit(part).length();
        Type type = site.type(1);
        ScalarTranslation translation = use -> boundaries
                ? UnitTranslation.boundaries(use, exactUnit(part), site.zone())
                : UnitTranslation.wholeUnits(use, unit(part), type == DATE);
        if (type == TIME && unit.microseconds() == 0) {
            throw Parts.unsupported(part, TIME);
        }
        if (type == DATE && boundaries && unit.microseconds() == 0) {
            return Parts.ofFinite(
                    site,
                    BIGINT,
                    Parts.afterName(longPairs(boundariesOfDates(part, unit))).inTrino(translation));
        }
        CallSite call = type == DATE || unit.microseconds() == 0
                ? site.cast(1, TIMESTAMP).cast(2, TIMESTAMP)
                : site;
        Body body;
        if (unit.microseconds() == 1) {
            body = longPairs(UnitFunctions::microsecondsBetween).canFail();
        } else if (!boundaries) {
            body = longPairs(wholeUnits(unit, type == TIMESTAMPTZ));
        } else if (call.type(1) == TIMESTAMPTZ && !Zones.isUtc(call.zone())) {
            LongUnaryOperator floor = truncation(part, call.zone());
            body = longPairs((start, end) ->
                            wholeUnits(floor.applyAsLong(start), floor.applyAsLong(end), unit.microseconds()))
                    .canFail();
        } else {
            body = longPairs(boundaries(part, unit));
        }
        return Parts.ofFinite(call, BIGINT, Parts.afterName(body).inTrino(translation));
    }

    private static LongBinaryOperator boundaries(DatePart part, Interval unit) {
        if (unit.microseconds() > 0) {
            return (start, end) -> Math.floorDiv(end, unit.microseconds()) - Math.floorDiv(start, unit.microseconds());
        }
        LongBinaryOperator ofDates = boundariesOfDates(part, unit);
        return (start, end) -> ofDates.applyAsLong(Dates.dateOf(start), Dates.dateOf(end));
    }

    /** Weeks are the exception: DuckDB counts whole ones between the dates. */
    private static LongBinaryOperator boundariesOfDates(DatePart part, Interval unit) {
        if (part == DatePart.ISO_YEAR) {
            return (start, end) -> Dates.isoYear(end) - Dates.isoYear(start);
        }
        return unit.months() > 0
                ? (start, end) -> period(end, unit.months()) - period(start, unit.months())
                : (start, end) -> (end - start) / unit.days();
    }

    /** As in DuckDB, months are stepped from the earlier of two timestamps, but from the first of two instants. */
    private static LongBinaryOperator wholeUnits(Interval unit, boolean ofInstants) {
        if (unit.months() > 0) {
            return (start, end) ->
                    (start <= end || ofInstants ? wholeMonths(start, end) : -wholeMonths(end, start)) / unit.months();
        }
        long length = unit.days() * MICROSECONDS_PER_DAY + unit.microseconds();
        return (start, end) -> wholeUnits(start, end, length);
    }

    /** The distance between two timestamps always fits an unsigned long. */
    private static long wholeUnits(long start, long end, long length) {
        return start <= end ? Long.divideUnsigned(end - start, length) : -Long.divideUnsigned(start - end, length);
    }

    private static long wholeMonths(long start, long end) {
        long months = Dates.monthNumber(Dates.dateOf(end)) - Dates.monthNumber(Dates.dateOf(start));
        long reached = Dates.plusMonths(Dates.dateOf(start), months);
        int direction = Long.compare(end, start);
        int beyond = reached == Dates.dateOf(end)
                ? Long.compare(Dates.timeOf(start), Dates.timeOf(end))
                : Long.compare(reached, Dates.dateOf(end));
        return beyond == direction ? months - direction : months;
    }

    private static long microsecondsBetween(long start, long end) {
        long difference = end - start;
        if (Dates.isFinite(start) && Dates.isFinite(end) && ((end ^ start) & (end ^ difference)) < 0) {
            throw new QueryException(SqlState.OUT_OF_RANGE, "The times are too far apart to count in microseconds.");
        }
        return difference;
    }

    private static Expression age(CallSite call) {
        return Parts.ofFinite(
                call.castAll(TIMESTAMP),
                INTERVAL,
                boxed(row -> age(row.getLong(0), row.getLong(1))).inTrino(IntervalTemplates::age));
    }

    /** Subtracts field by field. A month that is borrowed has as many days as the earlier timestamp's. */
    private static Interval age(long end, long start) {
        if (end < start) {
            return TemporalArithmetic.times(age(/* end= */ start, /* start= */ end), -1);
        }
        long from = Dates.dateOf(start);
        long to = Dates.dateOf(end);
        long time = Dates.timeOf(end) - Dates.timeOf(start);
        int days = Dates.day(to) - Dates.day(from) - (time < 0 ? 1 : 0);
        long months = Dates.monthNumber(to) - Dates.monthNumber(from) - (days < 0 ? 1 : 0);
        return new Interval(
                (int) months, days < 0 ? days + Dates.day(Dates.endOfMonth(from)) : days, Dates.timeOf(time));
    }
}
