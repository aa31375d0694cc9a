package dev.gluejdbc.function.temporal;

import static dev.gluejdbc.function.loop.Kernels.boxed;
import static dev.gluejdbc.function.loop.Kernels.longPairs;
import static dev.gluejdbc.function.loop.Kernels.rows;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_DAY;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_SECOND;
import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.DATE;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.INTEGER;
import static dev.gluejdbc.type.SimpleType.INTERVAL;
import static dev.gluejdbc.type.SimpleType.TIME;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.TIMETZ;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.ScalarDefinition;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.function.loop.Row;
import dev.gluejdbc.trino.ScalarTranslation;
import dev.gluejdbc.type.Dates;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.ZonedTimes;
import dev.gluejdbc.type.Zones;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The overloads of the arithmetic operators for dates, times and intervals. An infinite date absorbs what is added to it. */
public final class TemporalArithmetic {
    private static final List<Type> TIMES = List.of(DATE, TIME, TIMETZ, TIMESTAMP, TIMESTAMPTZ);
    private static final double SECONDS_PER_DAY = 86_400;

    private TemporalArithmetic() {}

    public static void addOverloads(
            ScalarDefinition plus, ScalarDefinition minus, ScalarDefinition times, ScalarDefinition over) {
        addSums(plus);
        minus.add(List.of(DATE, INTEGER), call -> shiftDate(call, -1));
        for (Type type : TIMES) {
            minus.add(List.of(type, INTERVAL), call -> shift(call, -1));
        }
        minus.add(
                        List.of(INTERVAL, INTERVAL),
                        INTERVAL,
                        intervals(row -> combine(row.getInterval(0), row.getInterval(1), -1))
                                .inTrino(use -> IntervalTemplates.combined(" - ")))
                .add(
                        List.of(INTERVAL),
                        INTERVAL,
                        intervals(row -> times(row.getInterval(0), -1)).inTrino(use -> IntervalTemplates.times("-1")))
                .add(
                        List.of(DATE, DATE),
                        BIGINT,
                        longPairs((left, right) -> left - right).inTrino("date_diff('day', {1}, {0})"))
                .add(
                        List.of(TIMESTAMP, TIMESTAMP),
                        INTERVAL,
                        intervals(row -> between(row.getLong(1), row.getLong(0), ZoneOffset.UTC))
                                .inTrino(new TimeTemplates.Difference()))
                .add(
                        List.of(TIMESTAMPTZ, TIMESTAMPTZ),
                        call -> call.returning(
                                INTERVAL,
                                intervals(row -> between(row.getLong(1), row.getLong(0), call.zone()))
                                        .inTrino(
                                                Zones.isUtc(call.zone())
                                                        ? new TimeTemplates.Difference()
                                                        : use -> IntervalTemplates.between(use, call.zone()))));
        times.addCommutative(
                INTERVAL,
                BIGINT,
                call -> call.returning(
                        INTERVAL,
                        intervals(row -> times(row.getInterval(0), row.getLong(1)))
                                .inTrino(use -> IntervalTemplates.times("{1}"))));
        times.addCommutative(
                INTERVAL,
                DOUBLE,
                call -> call.returning(
                        INTERVAL,
                        intervals(row -> scale(row.getInterval(0), field -> field * row.getDouble(1)))
                                .inTrino(use -> IntervalTemplates.scaled(use, " * "))));
        over.add(
                List.of(INTERVAL, DOUBLE),
                call -> call.nullForZeroDivisor()
                        .returning(
                                INTERVAL,
                                intervals(row -> {
                                            if (row.getDouble(1) == 0) {
                                                throw Failures.divisionByZero();
                                            }
                                            return scale(row.getInterval(0), field -> field / row.getDouble(1));
                                        })
                                        .inTrino(use -> IntervalTemplates.scaled(use, " / "))));
    }

    /** The sums of a time and a length of time. */
    private static void addSums(ScalarDefinition function) {
        function.addCommutative(DATE, INTEGER, call -> shiftDate(call, 1));
        TIMES.forEach(type -> function.addCommutative(type, INTERVAL, call -> shift(call, 1)));
        Body atTime = longPairs(
                (days, time) -> Dates.isFiniteDate(days) ? Dates.timestamp(days, time) : Dates.midnight(days));
        function.addCommutative(
                DATE,
                TIME,
                call -> call.returning(
                        TIMESTAMP,
                        atTime.canFail()
                                .inTrino("CAST(CAST({0} AS varchar) || ' ' || CAST({1} AS varchar) AS timestamp(6))")));
        Body atZonedTime = longPairs((days, time) -> Dates.isFiniteDate(days)
                ? Dates.timestamp(days, ZonedTimes.time(time) - ZonedTimes.offset(time) * MICROSECONDS_PER_SECOND)
                : Dates.midnight(days));
        function.addCommutative(DATE, TIMETZ, call -> call.returning(TIMESTAMPTZ, atZonedTime.canFail()));
        function.add(
                List.of(INTERVAL, INTERVAL),
                INTERVAL,
                intervals(row -> combine(row.getInterval(0), row.getInterval(1), 1))
                        .inTrino(use -> IntervalTemplates.combined(" + ")));
    }

    /** Moves a wall-clock timestamp by months, which may clamp the day, then days, then microseconds. */
    static long plus(long timestamp, Interval interval, int sign) {
        if (!Dates.isFinite(timestamp)) {
            return timestamp;
        }
        long days = Dates.dateOf(timestamp);
        if (interval.months() != 0) {
            days = Dates.plusMonths(days, (long) sign * interval.months());
        }
        return Dates.timestamp(
                days + (long) sign * interval.days() + sign * (interval.microseconds() / MICROSECONDS_PER_DAY),
                Dates.timeOf(timestamp) + sign * (interval.microseconds() % MICROSECONDS_PER_DAY));
    }

    /** Months and days move the zone's clock, and microseconds the instant; those come first if any of the three goes back. */
    public static long plus(long instant, Interval interval, int sign, ZoneId zone) {
        Interval calendar = new Interval(interval.months(), interval.days(), 0);
        Interval clock = new Interval(0, 0, interval.microseconds());
        boolean clockFirst = goesBack(interval, sign);
        long start = clockFirst ? plus(instant, clock, sign) : instant;
        long moved = calendar.packed() == 0
                ? start
                : Zones.toInstant(plus(Zones.toLocal(start, zone), calendar, sign), zone);
        return clockFirst ? moved : plus(moved, clock, sign);
    }

    static boolean goesBack(Interval interval, int sign) {
        return sign * Long.signum(interval.microseconds()) < 0
                || (long) sign * interval.days() < 0
                || (long) sign * interval.months() < 0;
    }

    /** Throws an ArithmeticException on overflow. */
    static Interval times(Interval interval, long factor) {
        return new Interval(
                Math.toIntExact(Math.multiplyExact(interval.months(), factor)),
                Math.toIntExact(Math.multiplyExact(interval.days(), factor)),
                Math.multiplyExact(interval.microseconds(), factor));
    }

    /** A body that gives an interval, and may overflow with an ArithmeticException. */
    static Body intervals(Function<Row, @Nullable Interval> operation) {
        return boxed(row -> {
                    try {
                        return operation.apply(row);
                    } catch (ArithmeticException overflow) {
                        throw new QueryException(
                                SqlState.DATETIME_OVERFLOW, "The result is too long for an INTERVAL.", overflow);
                    }
                })
                .canFail();
    }

    private static Expression shiftDate(CallSite call, int sign) {
        Body body = longPairs(
                (days, more) -> Math.abs(days) == Dates.INFINITE_DATE ? days : Dates.checkDate(days + sign * more));
        return call.returning(
                DATE,
                body.canFail()
                        .inTrino(
                                sign > 0 ? "date_add('day', {1}, {0})" : "date_add('day', -CAST({1} AS bigint), {0})"));
    }

    static Expression shift(CallSite call, int sign) {
        ZoneId zone = call.zone();
        ScalarTranslation inSteps = use -> IntervalSteps.shift(use, sign, zone);
        if (call.type(0) == TIME) {
            return call.returning(
                    TIME,
                    rows(row -> row.setLong(Dates.timeOf(row.getLong(0)
                                    + sign * (row.getInterval(1).microseconds() % MICROSECONDS_PER_DAY))))
                            .inTrino(inSteps));
        }
        if (call.type(0) == TIMETZ) {
            return call.returning(
                    TIMETZ,
                    rows(row -> row.setLong(ZonedTimes.of(
                            Dates.timeOf(ZonedTimes.time(row.getLong(0))
                                    + sign * (row.getInterval(1).microseconds() % MICROSECONDS_PER_DAY)),
                            ZonedTimes.offset(row.getLong(0))))));
        }
        if (call.type(0) == TIMESTAMPTZ && !Zones.isUtc(zone)) {
            return call.returning(
                    TIMESTAMPTZ,
                    rows(row -> row.setLong(plus(row.getLong(0), row.getInterval(1), sign, zone)))
                            .canFail()
                            .inTrino(inSteps));
        }
        Type type = call.type(0) == DATE ? TIMESTAMP : call.type(0);
        return call.cast(0, type)
                .returning(
                        type,
                        rows(row -> row.setLong(plus(row.getLong(0), row.getInterval(1), sign)))
                                .canFail()
                                .inTrino(inSteps));
    }

    private static Interval combine(Interval left, Interval right, int sign) {
        return new Interval(
                Math.toIntExact(left.months() + (long) sign * right.months()),
                Math.toIntExact(left.days() + (long) sign * right.days()),
                sign > 0
                        ? Math.addExact(left.microseconds(), right.microseconds())
                        : Math.subtractExact(left.microseconds(), right.microseconds()));
    }

    /** Whole days on the zone's clock, and the time that elapses after them. */
    private static Interval between(long start, long end, ZoneId zone) {
        if (!Dates.isFinite(start) || !Dates.isFinite(end)) {
            throw Failures.invalid("Cannot subtract infinite timestamps.");
        }
        if (start > end) {
            return times(between(end, start, zone), -1);
        }
        long elapsed = Math.subtractExact(Zones.toLocal(end, zone), Zones.toLocal(start, zone));
        int days = (int) (elapsed / MICROSECONDS_PER_DAY);
        // A day may end in an hour that the clock skips, and so reach past the end.
        if (plus(start, new Interval(0, days, 0), 1, zone) > end) {
            days--;
        }
        return new Interval(0, days, end - plus(start, new Interval(0, days, 0), 1, zone));
    }

    /** Fractions of months spill into days, and those of days into the time, each rounded to six places. */
    private static Interval scale(Interval interval, DoubleUnaryOperator scaling) {
        double months = scaling.applyAsDouble(interval.months());
        double days = scaling.applyAsDouble(interval.days());
        double spilledDays = toSixPlaces(months % 1 * Interval.DAYS_PER_MONTH);
        double seconds = toSixPlaces((days % 1 + spilledDays - (int) spilledDays) * SECONDS_PER_DAY);
        double microseconds =
                Math.rint(scaling.applyAsDouble((double) interval.microseconds()) + seconds % SECONDS_PER_DAY * 1e6);
        return new Interval(
                Math.toIntExact(toLongExact(months)),
                Math.toIntExact(toLongExact(days) + (long) spilledDays + (long) (seconds / SECONDS_PER_DAY)),
                toLongExact(microseconds));
    }

    /** Rounds toward zero; throws an ArithmeticException if that is no long. */
    static long toLongExact(double value) {
        if (Double.isNaN(value) || Math.abs(value) >= 0x1p63) {
            throw new ArithmeticException(value + " is no long");
        }
        return (long) value;
    }

    private static double toSixPlaces(double value) {
        return Math.rint(value * 1e6) / 1e6;
    }
}
