package dev.gluejdbc.remote.sql;

import dev.gluejdbc.expression.Call;
import dev.gluejdbc.expression.Cast;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.grammar.WindowSyntax.Unit;
import dev.gluejdbc.plan.Filter;
import dev.gluejdbc.plan.Frame;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.trino.TrinoLiterals;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes the frames of a window. The plan has their distances as columns, behind which this finds the constants. */
final class WindowFrames {
    private static final long MICROSECONDS_PER_SECOND = 1_000_000;

    /** No partition is longer, here or in Trino. */
    static final long MAX_COUNT = Integer.MAX_VALUE;

    private final Window window;
    private final ZoneId zone;
    private final Map<Column, Expression> definitions;

    WindowFrames(Window window, ZoneId zone) {
        this.zone = zone;
        this.window = window;
        Plan below = window.input();
        while (below instanceof Window || below instanceof Filter) {
            below = below.inputs().get(0);
        }
        definitions = below instanceof Project project ? Plans.definitions(project) : Map.of();
    }

    Optional<Long> constantCount(Column column) {
        return definitions.get(column) instanceof Literal literal && literal.value() instanceof Long count && count >= 0
                ? Optional.of(Math.min(count, MAX_COUNT))
                : Optional.empty();
    }

    /** A number of rows, groups or tiles. It may be NULL or negative. */
    String count(Select select, Column column) {
        return constantCount(column)
                .map(String::valueOf)
                .orElseGet(() -> "least(%s, %s)".formatted(select.sql(column), MAX_COUNT));
    }

    /** The distance of a bound of ROWS or GROUPS. */
    String steps(Select select, Frame.Bound bound) {
        Column distance = bound.value().orElseThrow();
        return constantCount(distance).isPresent()
                ? count(select, distance)
                : "IF(%s >= 0, %s, CAST(fail('The distance of a frame cannot be negative or NULL.') AS bigint))"
                        .formatted(select.sql(distance), count(select, distance));
    }

    boolean varies(Frame frame) {
        return Stream.of(frame.start(), frame.end())
                .flatMap(bound -> bound.value().stream())
                .anyMatch(distance -> constantCount(distance).isEmpty());
    }

    /** The frame without its EXCLUDE. Empty where Trino's default is the same, or where the function has none. */
    String clause(Select select, Window.Call call) {
        Frame frame = call.frame();
        boolean hasFrame = switch (call.function()) {
            case AGGREGATE, FIRST_VALUE, LAST_VALUE, NTH_VALUE -> true;
            default -> false;
        };
        if (!hasFrame || frame.equals(Frame.RUNNING)) {
            return "";
        }
        if (frame.isWholePartition()) {
            return "ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING";
        }
        if (frame.unit() == Unit.GROUPS && window.order().isEmpty()) {
            throw WindowCall.refusal(call, "has GROUPS and no ORDER BY");
        }
        return frame.unit() + " BETWEEN " + bound(select, call, frame.start()) + " AND "
                + bound(select, call, frame.end());
    }

    private String bound(Select select, Window.Call call, Frame.Bound bound) {
        String reach = bound.reach().name().replace('_', ' ');
        return bound.value()
                .map(value -> call.frame().unit() == Unit.RANGE
                        ? distance(value)
                                .orElseThrow(
                                        () -> WindowCall.refusal(
                                                call,
                                                "has a RANGE that is no constant distance between exact numbers, dates or timestamps"))
                        : steps(select, bound))
                .map(distance -> distance + " " + reach)
                .orElse(reach);
    }

    /** The plan has the key's value at the frame's edge, which is the key plus or minus the distance. */
    private Optional<String> distance(Column edge) {
        Column key = window.order().get(0).column();
        if (uncast(edge.substitute(definitions)) instanceof Call sum
                && sum.arguments().size() == 2
                && uncast(sum.arguments().get(0)).equals(uncast(key.substitute(definitions)))
                && sum.arguments().get(1) instanceof Literal distance) {
            return distance(key.type(), distance);
        }
        return Optional.empty();
    }

    private Optional<String> distance(Type key, Literal distance) {
        Object value = distance.value();
        if (value instanceof Interval interval) {
            // Trino's days all have 24 hours, and its months go by the zone of the value.
            boolean isDuration = interval.months() == 0
                    && (interval.days() == 0 || zone.getRules().isFixedOffset());
            return key == SimpleType.TIMESTAMP || (key == SimpleType.TIMESTAMPTZ && isDuration)
                    ? interval(interval)
                    : Optional.empty();
        }
        boolean isDistance = (value instanceof Long number && number >= 0)
                || (value instanceof Int128 wide && wide.toBigInteger().signum() >= 0);
        if (!isDistance) {
            return Optional.empty();
        }
        if (key == SimpleType.DATE) {
            return Optional.of("INTERVAL '" + value + "' DAY");
        }
        return key.isInteger() || key instanceof DecimalType
                ? Optional.of(TrinoLiterals.of(distance.type(), value))
                : Optional.empty();
    }

    private static Optional<String> interval(Interval interval) {
        if (interval.months() < 0 || interval.days() < 0 || interval.microseconds() < 0) {
            return Optional.empty();
        }
        if (interval.days() == 0 && interval.microseconds() == 0) {
            return Optional.of("INTERVAL '" + interval.months() + "' MONTH");
        }
        long seconds = interval.days() * (Interval.MICROSECONDS_PER_DAY / MICROSECONDS_PER_SECOND)
                + interval.microseconds() / MICROSECONDS_PER_SECOND;
        return interval.months() == 0
                        && interval.microseconds() % MICROSECONDS_PER_SECOND == 0
                        && seconds <= Integer.MAX_VALUE
                ? Optional.of("INTERVAL '" + seconds + "' SECOND")
                : Optional.empty();
    }

    private static Expression uncast(Expression expression) {
        return expression instanceof Cast cast ? uncast(cast.input()) : expression;
    }
}
