package dev.gluejdbc.function.temporal;

import static dev.gluejdbc.type.SimpleType.DATE;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.TIME;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;

import dev.gluejdbc.expression.Call;
import dev.gluejdbc.expression.Cast;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.trino.TrinoIntervals;
import dev.gluejdbc.type.DatePart;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.Zones;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * An interval as calls of Trino's {@code date_add}. They are plainest if it is a constant or is made in plain sight, as by
 * {@code INTERVAL (n) DAY} or {@code n * INTERVAL 1 DAY}.
 */
public final class IntervalSteps {
    private static final List<DatePart> CLOCK_UNITS =
            List.of(DatePart.HOUR, DatePart.MINUTE, DatePart.SECOND, DatePart.MILLISECOND);

    private final TrinoCall call;

    /** The interval is this one, times the factor if there is one. */
    private final Interval unit;

    private final Optional<String> factor;
    private final int sign;

    private IntervalSteps(TrinoCall call, Interval unit, Optional<String> factor, int sign) {
        this.call = call;
        this.unit = unit;
        this.factor = factor;
        this.sign = sign;
    }

    /** The first operand, moved forward or back by the second, as {@link TemporalArithmetic#plus} does it. */
    public static String shift(TrinoCall call, int sign, ZoneId zone) {
        return of(call, call.argument(1), sign)
                .filter(steps -> steps.clockUnit().isPresent())
                .map(steps -> steps.shift(zone))
                .orElseGet(() -> byFields(call, sign, zone));
    }

    /** Trino adds nothing finer than milliseconds, so the time is added to a count of microseconds. */
    private static String byFields(TrinoCall call, int sign, ZoneId zone) {
        Type type = call.type(0);
        if (type == TIME || type == DATE) {
            throw call.refuse(
                    "needs an interval that is a constant of whole milliseconds, or a whole number of times one, in Trino");
        }
        String months = sign + " * " + TrinoIntervals.months("{1}");
        String days = sign + " * " + TrinoIntervals.days("{1}");
        String time = sign + " * " + TrinoIntervals.microseconds("{1}");
        UnaryOperator<String> byCalendar =
                local -> "date_add('day', %s, date_add('month', %s, %s))".formatted(days, months, local);
        if (type != TIMESTAMPTZ || Zones.isUtc(zone)) {
            String moved = call.letOnce(byCalendar.apply(TimeTemplates.unzoned(call, 0)));
            return TimeTemplates.after(TimeTemplates.microseconds(moved) + " + " + time, type);
        }
        String first = call.letOnce("IF(least(%1$s, %2$s, %3$s) < 0, %3$s, 0)".formatted(months, days, time));
        String start = call.letOnce(TimeTemplates.instantAfter(TimeTemplates.microseconds(call, 0) + " + " + first));
        String moved = call.letOnce("IF(%s = 0 AND %s = 0, %s, %s)"
                .formatted(
                        months,
                        days,
                        start,
                        TimeTemplates.toInstant(
                                call, byCalendar.apply(TimeTemplates.toLocal(call, start, zone)), zone)));
        return TimeTemplates.instantAfter(TimeTemplates.microseconds(call, moved, type) + " + " + time + " - " + first);
    }

    private String shift(ZoneId zone) {
        if (call.type(0) == TIMESTAMPTZ) {
            return Zones.isUtc(zone) ? byClock(byCalendar("at_timezone({0}, 'UTC')")) : inZone(zone);
        }
        if (call.type(0) == TIME && unit.packed() != 0) {
            throw call.refuse("adds days or months to a time of day, which Trino cannot");
        }
        return byClock(byCalendar("{0}"));
    }

    private static Optional<IntervalSteps> of(TrinoCall call, Expression interval, int sign) {
        if (interval instanceof Literal literal && literal.value() instanceof Interval constant) {
            return Optional.of(new IntervalSteps(call, constant, Optional.empty(), sign));
        }
        if (interval instanceof Call maker && !maker.arguments().isEmpty()) {
            Expression count = countOf(maker);
            Optional<Interval> unit = unitOf(maker).filter(each -> each.packed() != 0 || each.microseconds() != 0);
            if (unit.isPresent() && count.type().isInteger()) {
                return Optional.of(new IntervalSteps(
                        call, unit.get(), Optional.of("CAST(" + call.operand(count) + " AS bigint)"), sign));
            }
        }
        return Optional.empty();
    }

    private static Optional<Interval> unitOf(Call maker) {
        String name = maker.function().name();
        if (name.startsWith("to_")) {
            return DatePart.find(name.substring("to_".length())).map(DatePart::length);
        }
        return name.equals("*") && maker.arguments().get(0) instanceof Literal literal
                ? Optional.ofNullable((Interval) literal.value())
                : Optional.empty();
    }

    /** {@code to_seconds} takes a DOUBLE, to which an integer has been cast. */
    private static Expression countOf(Call maker) {
        Expression last = maker.arguments().get(maker.arguments().size() - 1);
        return last instanceof Cast cast
                        && last.type() == DOUBLE
                        && cast.input().type().isInteger()
                ? cast.input()
                : last;
    }

    private String inZone(ZoneId zone) {
        if (unit.packed() == 0) {
            return byClock("{0}");
        }
        if (factor.isPresent()) {
            return byFields(call, sign, zone);
        }
        boolean clockFirst = TemporalArithmetic.goesBack(unit, sign);
        String local = TimeTemplates.toLocal(call, clockFirst ? byClock("{0}") : "{0}", zone);
        String moved = TimeTemplates.toInstant(call, byCalendar(local), zone);
        return clockFirst ? moved : byClock(moved);
    }

    private String byCalendar(String time) {
        return add(DatePart.DAY, unit.days(), add(DatePart.MONTH, unit.months(), time));
    }

    /** The largest that fits. Trino takes no count beyond an INTEGER, which in seconds is only 68 years. */
    private Optional<DatePart> clockUnit() {
        return CLOCK_UNITS.stream()
                .filter(each -> unit.microseconds() % each.length().microseconds() == 0)
                .findFirst()
                .filter(this::isCountSafe);
    }

    private boolean isCountSafe(DatePart part) {
        // These two have no other way.
        boolean needsSteps = call.type(0) == TIME || call.type(0) == DATE;
        if (factor.isEmpty()) {
            return needsSteps || Math.abs(unit.microseconds() / part.length().microseconds()) <= Integer.MAX_VALUE;
        }
        return part != DatePart.MILLISECOND && (part != DatePart.SECOND || needsSteps);
    }

    private String byClock(String time) {
        DatePart part = clockUnit().orElseThrow();
        return add(part, unit.microseconds() / part.length().microseconds(), time);
    }

    private String add(DatePart part, long count, String time) {
        String steps = factor.map(times -> times + " * ").orElse("") + (sign * count);
        return count == 0 ? time : "date_add('%s', %s, %s)".formatted(part, steps, time);
    }
}
