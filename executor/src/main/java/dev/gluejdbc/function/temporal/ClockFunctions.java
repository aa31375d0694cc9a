package dev.gluejdbc.function.temporal;

import static dev.gluejdbc.function.loop.Kernels.boxed;
import static dev.gluejdbc.function.loop.Kernels.identity;
import static dev.gluejdbc.function.loop.Kernels.longs;
import static dev.gluejdbc.function.loop.Kernels.rows;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_MILLISECOND;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_SECOND;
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

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Coercions;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.ListedFunction.Stability;
import dev.gluejdbc.function.ScalarDefinition;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.function.loop.Kernels;
import dev.gluejdbc.function.loop.Memo;
import dev.gluejdbc.function.loop.Row;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.type.Dates;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.JavaValues;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.ZonedTimes;
import dev.gluejdbc.type.Zones;
import java.time.ZoneId;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;

/** The statement's own time, and conversions between zones and to and from counts since 1970. */
public final class ClockFunctions {
    private static final List<Type> COUNTED = List.of(DATE, TIME, TIMETZ, TIME_NS, TIMESTAMP, TIMESTAMPTZ, INTERVAL);
    private static final int NANOSECONDS_PER_MICROSECOND = 1000;

    private ClockFunctions() {}

    public static void declare(Declarations functions) {
        functions
                .scalar(
                        "now current_timestamp get_current_timestamp transaction_timestamp",
                        "The instant at which the statement began.",
                        "now()")
                .stability(Stability.CONSISTENT_WITHIN_QUERY)
                .add(List.of(), call -> now(call, TIMESTAMPTZ));
        functions
                .scalar("current_date today", "The date on which the statement began.", "today()")
                .stability(Stability.CONSISTENT_WITHIN_QUERY)
                .add(List.of(), call -> now(call, DATE));
        functions
                .scalar(
                        "current_localtimestamp localtimestamp",
                        "The wall-clock timestamp at which the statement began.",
                        "current_localtimestamp()")
                .stability(Stability.CONSISTENT_WITHIN_QUERY)
                .add(List.of(), call -> now(call, TIMESTAMP));
        functions
                .scalar(
                        "current_localtime localtime",
                        "The time of day at which the statement began.",
                        "current_localtime()")
                .stability(Stability.CONSISTENT_WITHIN_QUERY)
                .add(List.of(), call -> Coercions.coerce(now(call, TIMESTAMP), TIME, call.zone()));
        functions
                .scalar(
                        "get_current_time current_time",
                        "The time of day at which the statement began, with its offset.",
                        "get_current_time()")
                .stability(Stability.CONSISTENT_WITHIN_QUERY)
                .add(List.of(), call -> now(call, TIMETZ));
        functions
                .scalar("ago", "The instant so long before the statement began.", "ago(INTERVAL 1 DAY)")
                .stability(Stability.CONSISTENT_WITHIN_QUERY)
                .add(
                        List.of(INTERVAL),
                        call -> TemporalArithmetic.shift(
                                call.named("-").with(List.of(now(call, TIMESTAMPTZ), call.argument(0))), -1));
        functions
                .scalar(
                        "make_timestamp_ms",
                        "The timestamp so many milliseconds after 1970.",
                        "make_timestamp_ms(1700000000000)")
                .add(
                        List.of(BIGINT),
                        TIMESTAMP,
                        longs(count -> times(count, MICROSECONDS_PER_MILLISECOND))
                                .canFail()
                                .inTrino(TimeTemplates.utc(TimeTemplates.instantAfter("{0} * 1000"))));
        functions
                .scalar(
                        "make_timestamp_ns",
                        "The timestamp so many nanoseconds after 1970.",
                        "make_timestamp_ns(1700000000123456789)")
                .add(
                        List.of(BIGINT),
                        TIMESTAMP_NS,
                        longs(count -> Dates.plus(count, 0)).canFail());
        functions
                .scalar("to_timestamp", "The instant so many seconds after 1970.", "to_timestamp(1700000000)")
                .add(
                        List.of(DOUBLE),
                        TIMESTAMPTZ,
                        rows(row -> row.setLong(checked(Math.rint(row.getDouble(0) * MICROSECONDS_PER_SECOND))))
                                .canFail())
                .inTrino(ClockFunctions::instantInTrino);
        functions
                .scalar(
                        "epoch_ms",
                        "The milliseconds since 1970, or from a number the timestamp.",
                        "epoch_ms(1700000000000)")
                .addEach(COUNTED, 1, ClockFunctions::milliseconds)
                .inTrino(ClockFunctions::millisecondsInTrino)
                .add(
                        List.of(BIGINT),
                        TIMESTAMP,
                        longs(count -> times(count, MICROSECONDS_PER_MILLISECOND))
                                .canFail()
                                .inTrino(TimeTemplates.utc(TimeTemplates.instantAfter("{0} * 1000"))));
        functions
                .scalar("epoch_us", "The microseconds since 1970.", "epoch_us(TIMESTAMP '2024-01-31')")
                .addEach(COUNTED, 1, call -> count(call, time -> time, false))
                .inTrino(ClockFunctions::countInTrino);
        functions
                .scalar("epoch_ns", "The nanoseconds since 1970.", "epoch_ns(TIMESTAMP '2024-01-31')")
                .addEach(List.of(TIMESTAMP_NS, TIME_NS), 1, call -> Parts.ofFinite(call, BIGINT, identity()))
                .addEach(
                        COUNTED.stream().filter(type -> type != TIME_NS).toList(),
                        1,
                        call -> count(
                                call,
                                time -> Dates.isFinite(time) ? times(time, NANOSECONDS_PER_MICROSECOND) : time,
                                true))
                .inTrino(call -> countInTrino(call) + " * 1000");
    }

    /** AT TIME ZONE gives the instant of a wall-clock timestamp in the zone, or the wall clock of an instant. */
    static void addZoneConversions(ScalarDefinition function) {
        function.add(
                        List.of(VARCHAR, TIMESTAMP),
                        TIMESTAMPTZ,
                        inZone(Zones::toInstant).inTrino(call -> TimeTemplates.toInstant(call, "{1}", zoneOf(call, 0))))
                .add(
                        List.of(VARCHAR, TIMESTAMPTZ),
                        TIMESTAMP,
                        inZone(Zones::toLocal).inTrino(call -> TimeTemplates.toLocal(call, "{1}", zoneOf(call, 0))))
                .add(
                        List.of(VARCHAR, TIMETZ),
                        call -> call.returning(
                                TIMETZ,
                                inZone((time, zone) -> ZonedTimes.at(
                                        time,
                                        zone.getRules().getOffset(call.start()).getTotalSeconds()))))
                .add(
                        List.of(INTERVAL, TIMETZ),
                        TIMETZ,
                        boxed(ClockFunctions::atOffset).canFail());
    }

    static Expression now(CallSite call, Type type) {
        return Coercions.coerce(
                new Literal(TIMESTAMPTZ, JavaValues.fromJava(TIMESTAMPTZ, call.start())), type, call.zone());
    }

    private static long atOffset(Row row) {
        long seconds = row.getInterval(0).microseconds() / MICROSECONDS_PER_SECOND;
        if (Math.abs(seconds) > ZonedTimes.MAX_OFFSET) {
            throw new QueryException(SqlState.OUT_OF_RANGE, "An offset from UTC must be less than 16 hours.");
        }
        long utc = ZonedTimes.time(ZonedTimes.at(row.getLong(1), 0));
        return ZonedTimes.of(Dates.timeOf(utc + row.getInterval(0).microseconds()), (int) seconds);
    }

    private static Body inZone(BiFunction<Long, ZoneId, Long> conversion) {
        return Kernels.perThread(() -> {
                    Memo<ZoneId> zones = new Memo<>(row -> Zones.named(row.getString(0)), 0);
                    return boxed(row -> conversion.apply(row.getLong(1), zones.get(row)));
                })
                .canFail();
    }

    private static Expression count(CallSite call, LongUnaryOperator fromMicroseconds, boolean canFail) {
        if (call.type(0) == INTERVAL) {
            Body body = boxed(row -> {
                Interval value = row.getInterval(0);
                return fromMicroseconds.applyAsLong(
                        Dates.timestamp(Interval.wholeDays(value.packed(), 0), value.microseconds()));
            });
            return call.returning(BIGINT, body.canFail());
        }
        if (call.type(0) == TIMETZ || call.type(0) == TIME_NS) {
            return call.returning(
                    BIGINT,
                    longs(fromMicroseconds.compose(PartFunctions.timeOfDay(call.type(0))))
                            .canFailIf(canFail));
        }
        return Parts.ofFinite(
                call.type(0) == DATE ? call.cast(0, TIMESTAMP) : call,
                BIGINT,
                longs(fromMicroseconds).canFailIf(canFail));
    }

    /** A point in time is rounded, and a length of time is cut. */
    private static Expression milliseconds(CallSite call) {
        boolean isLength = !List.of(DATE, TIMESTAMP, TIMESTAMPTZ).contains(call.type(0));
        return count(
                call,
                isLength ? time -> time / MICROSECONDS_PER_MILLISECOND : ClockFunctions::nearestMillisecond,
                false);
    }

    private static long nearestMillisecond(long time) {
        return (time / (MICROSECONDS_PER_MILLISECOND / 2) + Long.signum(time)) / 2;
    }

    private static long times(long count, long factor) {
        long product = count * factor;
        if (Math.multiplyHigh(count, factor) != product >> 63) {
            throw new QueryException(
                    SqlState.DATETIME_OVERFLOW, "The time " + count + " is too far from 1970 for this unit.");
        }
        return product;
    }

    private static long checked(double microseconds) {
        if (Double.isNaN(microseconds) || Math.abs(microseconds) >= 0x1p63) {
            throw Dates.outOfRange();
        }
        return (long) microseconds;
    }

    static ZoneId zoneOf(TrinoCall call, int position) {
        return Zones.find(call.requireConstant(position, "zone").toString())
                .orElseThrow(() -> call.refuse("names no known zone"));
    }

    private static String millisecondsInTrino(TrinoCall call) {
        return (call.type(0) == INTERVAL ? "%s / 1000" : "(%1$s / 500 + sign(%1$s)) / 2")
                .formatted(call.let(countInTrino(call)));
    }

    private static String countInTrino(TrinoCall call) {
        if (call.type(0) == INTERVAL) {
            return call.microseconds(0);
        }
        if (call.type(0) == TIME) {
            throw call.refuse("has no translation for a time of day");
        }
        return TimeTemplates.microseconds(call, 0);
    }

    /** A half goes to the even neighbour. */
    private static String instantInTrino(TrinoCall call) {
        return TimeTemplates.instantAfter("CAST(IF(abs(%1$s %% 1) = 0.5E0, 2 * round(%1$s / 2), %1$s) AS bigint)"
                .formatted(call.let("{0} * 1E6")));
    }
}
