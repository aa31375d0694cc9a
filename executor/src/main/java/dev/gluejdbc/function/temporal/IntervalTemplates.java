package dev.gluejdbc.function.temporal;

import static dev.gluejdbc.trino.TrinoIntervals.days;
import static dev.gluejdbc.trino.TrinoIntervals.microseconds;
import static dev.gluejdbc.trino.TrinoIntervals.months;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_DAY;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_HOUR;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_MINUTE;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;

import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.trino.TrinoIntervals;
import dev.gluejdbc.trino.TrinoNumbers;
import dev.gluejdbc.type.DatePart;
import dev.gluejdbc.type.Interval;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The functions of intervals in Trino's SQL, each by the same steps as its kernel. */
final class IntervalTemplates {
    private static final String SIGN = "IF({0} < {1}, -1, 1) * ";

    private IntervalTemplates() {}

    /** The sum or the difference of two. */
    static String combined(String operator) {
        return byField(field -> field.apply("{0}") + operator + field.apply("{1}"));
    }

    static String times(String factor) {
        return byField(field -> field.apply("{0}") + " * " + factor);
    }

    /** The first operand times a unit. */
    static String counted(Interval unit) {
        String count = "CAST({0} AS bigint) * ";
        return TrinoIntervals.of("{0}", count + unit.months(), count + unit.days(), count + unit.microseconds());
    }

    /** The same for a DOUBLE, and a unit that is less than a day. */
    static String fraction(TrinoCall call, Interval unit) {
        return TrinoIntervals.of("{0}", "0", "0", whole(nearest(call, "{0} * " + unit.microseconds())));
    }

    /** The product or the quotient with a DOUBLE. */
    static String scaled(TrinoCall call, String operator) {
        String months = call.let(months("{0}") + operator + "{1}");
        String days = call.let(days("{0}") + operator + "{1}");
        String spilled = call.letOnce(nearest(call, months + " % 1 * 30 * 1E6") + " / 1E6");
        String seconds = call.letOnce(
                nearest(call, "(%1$s %% 1 + %2$s - truncate(%2$s)) * 86400 * 1E6".formatted(days, spilled)) + " / 1E6");
        return TrinoIntervals.of(
                months,
                whole(months),
                whole(days) + " + " + whole(spilled) + " + " + whole(seconds + " / 86400"),
                whole(nearest(call, microseconds("{0}") + operator + "{1} + " + seconds + " % 86400 * 1E6")));
    }

    /** One instant less another, with days counted on a zone's clock. */
    static String between(TrinoCall call, ZoneId zone) {
        String start = call.letOnce("least({0}, {1})");
        String end = call.let("greatest({0}, {1})");
        String local = call.let(TimeTemplates.toLocal(call, start, zone));
        String most = call.letOnce("(%s - %s) / %s"
                .formatted(
                        TimeTemplates.microseconds(call.let(TimeTemplates.toLocal(call, end, zone))),
                        TimeTemplates.microseconds(local),
                        MICROSECONDS_PER_DAY));
        UnaryOperator<String> moved = count -> "IF(%s = 0, %s, %s)"
                .formatted(
                        count,
                        start,
                        TimeTemplates.toInstant(call, "date_add('day', %s, %s)".formatted(count, local), zone));
        String days = call.letOnce("%s - IF(%s > %s, 1, 0)".formatted(most, moved.apply(most), end));
        String time = TimeTemplates.microseconds(call, end, TIMESTAMPTZ) + " - "
                + TimeTemplates.microseconds(call, call.letOnce(moved.apply(days)), TIMESTAMPTZ);
        return TrinoIntervals.of(days, "0", SIGN + days, SIGN + "(" + time + ")");
    }

    static String age(TrinoCall call) {
        String start = call.let("least({0}, {1})");
        String end = call.let("greatest({0}, {1})");
        String time = call.letOnce(TimeTemplates.timeOfDay(end) + " - " + TimeTemplates.timeOfDay(start));
        String days = call.letOnce("day(%s) - day(%s) - IF(%s < 0, 1, 0)".formatted(end, start, time));
        return TrinoIntervals.of(
                time,
                SIGN
                        + "((year(%1$s) - year(%2$s)) * 12 + month(%1$s) - month(%2$s) - IF(%3$s < 0, 1, 0))"
                                .formatted(end, start, days),
                SIGN + "(%1$s + IF(%1$s < 0, day(last_day_of_month(%2$s)), 0))".formatted(days, start),
                SIGN + "((%1$s + %2$s) %% %2$s)".formatted(time, MICROSECONDS_PER_DAY));
    }

    static String part(TrinoCall call, DatePart part) {
        Optional<String> length = call.measured(0);
        String months = months("{0}");
        String days = length.map(all -> all + " / " + MICROSECONDS_PER_DAY).orElse(days("{0}"));
        String time = length.map(all -> all + " % " + MICROSECONDS_PER_DAY).orElse(microseconds("{0}"));
        return switch (part) {
            case EPOCH ->
                "(%s%s) * 86400E0 + %s / 1E6"
                        .formatted(
                                length.isPresent() ? "" : "%1$s / 12 * 36525E-2 + %1$s %% 12 * 30 + ".formatted(months),
                                days,
                                time);
            case QUARTER -> months + " % 12 / 3 + 1";
            case MONTH -> months + " % 12";
            case DAY -> days;
            case HOUR -> time + " / " + MICROSECONDS_PER_HOUR;
            case MINUTE -> time + " % " + MICROSECONDS_PER_HOUR + " / " + MICROSECONDS_PER_MINUTE;
            case SECOND, MILLISECOND, MICROSECOND ->
                time + " % " + MICROSECONDS_PER_MINUTE + " / " + part.length().microseconds();
            default -> months + " / " + part.length().months();
        };
    }

    private static String byField(Function<UnaryOperator<String>, String> operation) {
        String time = operation.apply(TrinoIntervals::microseconds);
        return TrinoIntervals.of(
                time, operation.apply(TrinoIntervals::months), operation.apply(TrinoIntervals::days), time);
    }

    private static String nearest(TrinoCall call, String number) {
        return TrinoNumbers.whole(call.let(number), RoundingMode.HALF_EVEN);
    }

    private static String whole(String number) {
        return "CAST(truncate(" + number + ") AS bigint)";
    }
}
