package dev.gluejdbc.function.temporal;

import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_SECOND;
import static dev.gluejdbc.type.SimpleType.INTERVAL;
import static dev.gluejdbc.type.SimpleType.TIME;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.trino.TrinoLiterals;
import dev.gluejdbc.type.Dates;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.Zones;
import java.time.ZoneId;
import java.util.stream.IntStream;

/** {@link BucketFunction} in Trino's SQL, which counts whole months or seconds from the origin. */
record BucketTranslation(TrinoCall call, Interval width) {
    static String of(TrinoCall call) {
        if (call.type(1) == TIME) {
            throw call.refuse("needs a date or a timestamp in Trino");
        }
        Interval width = (Interval) call.requireConstant(0, "width");
        int[] signs = IntStream.of(width.months(), width.days(), Long.signum(width.microseconds()))
                .filter(field -> field != 0)
                .toArray();
        if (signs.length != 1 || signs[0] < 0 || width.microseconds() % MICROSECONDS_PER_SECOND != 0) {
            throw call.refuse("needs a positive width of only months, days or whole seconds in Trino");
        }
        return new BucketTranslation(call, width).template();
    }

    private String template() {
        long origin = BucketFunction.origin(width);
        if (call.size() == 2) {
            return from(origin);
        }
        if (call.type(2) == INTERVAL) {
            return withOffset(origin, (Interval) call.requireConstant(2, "offset"));
        }
        return call.type(2) == VARCHAR
                ? inZone(origin, ClockFunctions.zoneOf(call, 2))
                : from((Long) call.requireConstant(2, "origin"));
    }

    private String from(long origin) {
        return asResult(start(TimeTemplates.unzoned(call, 1), origin));
    }

    private String withOffset(long origin, Interval offset) {
        long seconds = offset.days() * (Dates.MICROSECONDS_PER_DAY / MICROSECONDS_PER_SECOND)
                + offset.microseconds() / MICROSECONDS_PER_SECOND;
        if (offset.months() != 0
                || offset.microseconds() % MICROSECONDS_PER_SECOND != 0
                || Math.abs(seconds) > Integer.MAX_VALUE) {
            throw call.refuse("needs an offset of days or whole seconds, below 68 years, in Trino");
        }
        String moved = "date_add('second', %s, %s)".formatted(-seconds, TimeTemplates.unzoned(call, 1));
        return asResult("date_add('second', %s, %s)".formatted(seconds, start(moved, origin)));
    }

    private String inZone(long origin, ZoneId zone) {
        return width.microseconds() != 0
                ? from(Zones.toInstant(origin, zone))
                : TimeTemplates.toInstant(call, start(TimeTemplates.toLocal(call, "{1}", zone), origin), zone);
    }

    private String start(String time, long origin) {
        boolean inMonths = width.months() != 0;
        if (!Dates.isFinite(origin) || origin % MICROSECONDS_PER_SECOND != 0) {
            throw call.refuse("needs a finite origin in whole seconds in Trino");
        }
        String unit = inMonths ? "month" : "second";
        long first = inMonths ? Dates.midnight(Dates.startOfMonth(Dates.monthNumber(Dates.dateOf(origin)))) : origin;
        return "date_add('%1$s', -((date_diff('%1$s', %2$s, %3$s) %% %4$s + %4$s) %% %4$s), %3$s)"
                .formatted(
                        unit,
                        TrinoLiterals.of(TIMESTAMP, first),
                        call.let("date_trunc('%s', %s)".formatted(unit, time)),
                        inMonths
                                ? width.months()
                                : Dates.timestamp(width.days(), width.microseconds()) / MICROSECONDS_PER_SECOND);
    }

    private String asResult(String start) {
        return call.result() == TIMESTAMPTZ ? "with_timezone(" + start + ", 'UTC')" : call.asResult(start);
    }
}
