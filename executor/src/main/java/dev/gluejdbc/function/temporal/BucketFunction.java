package dev.gluejdbc.function.temporal;

import static dev.gluejdbc.function.loop.Kernels.rows;
import static dev.gluejdbc.type.SimpleType.DATE;
import static dev.gluejdbc.type.SimpleType.INTERVAL;
import static dev.gluejdbc.type.SimpleType.TIME;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.ScalarDefinition;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.function.loop.Kernels;
import dev.gluejdbc.function.loop.Memo;
import dev.gluejdbc.function.loop.Row;
import dev.gluejdbc.type.Dates;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.Zones;
import java.time.ZoneId;
import java.util.List;
import java.util.function.ToLongFunction;

/** {@code time_bucket}. Buckets of months count from January 2000, and shorter ones from that month's first Monday. */
public final class BucketFunction {
    private static final long FIRST_MONTH = Dates.midnight(Dates.of(2000, 1, 1));
    private static final long FIRST_MONDAY = Dates.midnight(Dates.of(2000, 1, 3));

    private BucketFunction() {}

    public static void declare(Declarations functions) {
        ScalarDefinition function = functions.scalar(
                "time_bucket",
                "The start of the bucket of a given width in which a time lies. A third argument is an origin, an"
                        + " offset or a zone.",
                "time_bucket(INTERVAL 15 MINUTES, TIMESTAMP '2024-01-31 13:50:10')");
        for (Type type : List.of(DATE, TIME, TIMESTAMP, TIMESTAMPTZ)) {
            function.add(
                            List.of(INTERVAL, type),
                            call -> bind(call, row -> start(row.getInterval(0), row.getLong(1), origin(row))))
                    .add(List.of(INTERVAL, type, INTERVAL), call -> bind(call, BucketFunction::withOffset))
                    .add(List.of(INTERVAL, type, type), call -> bind(call, BucketFunction::withOrigin))
                    .inTrino(BucketTranslation::of);
        }
        function.add(
                List.of(INTERVAL, TIMESTAMPTZ, VARCHAR),
                TIMESTAMPTZ,
                Kernels.perThread(() -> {
                            Memo<ZoneId> zones = new Memo<>(row -> Zones.named(row.getString(2)), 2);
                            return rows(row -> row.setLong(inZone(row, zones.get(row))));
                        })
                        .canFail()
                        .inTrino(BucketTranslation::of));
    }

    /** The operation sees a date as its midnight, and a time as one on the first day of 1970. */
    private static Expression bind(CallSite site, ToLongFunction<Row> operation) {
        Type type = site.type(1);
        boolean hasOrigin = site.size() == 3 && site.type(2) == type;
        CallSite call =
                type != DATE ? site : hasOrigin ? site.cast(1, TIMESTAMP).cast(2, TIMESTAMP) : site.cast(1, TIMESTAMP);
        return call.returning(
                type,
                rows(row -> {
                            if (hasOrigin && !Dates.isFinite(row.getLong(2))) {
                                row.setNull();
                                return;
                            }
                            if (type == TIMESTAMPTZ) {
                                requireOneField(row.getInterval(0));
                            }
                            long start = operation.applyAsLong(row);
                            row.setLong(
                                    type == DATE ? Dates.dateOf(start) : type == TIME ? Dates.timeOf(start) : start);
                        })
                        .canFail());
    }

    private static long origin(Row row) {
        return origin(row.getInterval(0));
    }

    static long origin(Interval width) {
        return width.months() == 0 ? FIRST_MONDAY : FIRST_MONTH;
    }

    private static long withOrigin(Row row) {
        return start(row.getInterval(0), row.getLong(1), row.getLong(2));
    }

    private static long withOffset(Row row) {
        long moved = TemporalArithmetic.plus(row.getLong(1), row.getInterval(2), -1);
        return TemporalArithmetic.plus(start(row.getInterval(0), moved, origin(row)), row.getInterval(2), 1);
    }

    /** Days and months follow the zone's clock, and shorter widths elapsed time. */
    private static long inZone(Row row, ZoneId zone) {
        Interval width = row.getInterval(0);
        requireOneField(width);
        return width.microseconds() != 0
                ? start(width, row.getLong(1), Zones.toInstant(FIRST_MONDAY, zone))
                : Zones.toInstant(start(width, Zones.toLocal(row.getLong(1), zone), origin(row)), zone);
    }

    private static void requireOneField(Interval width) {
        if (width.days() != 0 && width.microseconds() != 0) {
            throw Failures.invalid("The width of a bucket of instants cannot have both days and a time.");
        }
    }

    private static long start(Interval width, long time, long origin) {
        if (width.months() != 0 && (width.days() != 0 || width.microseconds() != 0)) {
            throw Failures.invalid("The width of a bucket cannot have both months and days or a time.");
        }
        long length = width.months() != 0 ? width.months() : Dates.timestamp(width.days(), width.microseconds());
        if (length <= 0) {
            throw Failures.invalid("The width of a bucket must be greater than zero.");
        }
        if (!Dates.isFinite(time)) {
            return time;
        }
        if (width.months() != 0) {
            long month = Dates.monthNumber(Dates.dateOf(time));
            return Dates.timestamp(
                    Dates.startOfMonth(month - Math.floorMod(month - Dates.monthNumber(Dates.dateOf(origin)), length)),
                    0);
        }
        return Dates.plus(time, -Math.floorMod(Math.floorMod(time, length) - Math.floorMod(origin, length), length));
    }
}
