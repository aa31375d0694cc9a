package dev.gluejdbc.function.temporal;

import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.function.Casts;
import dev.gluejdbc.trino.IntervalTranslation;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.Zones;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Pieces of Trino's SQL for times. A timestamp with time zone may be in any zone there, so it is first moved to a known one.
 * Trino counts nothing finer than milliseconds, so microseconds are read from a time's text.
 */
public final class TimeTemplates {
    /** One timestamp less another, where every day has 24 hours. */
    record Difference() implements IntervalTranslation {
        @Override
        public String microseconds(TrinoCall measuring, List<Expression> ends) {
            return ends.stream()
                    .map(end -> TimeTemplates.microseconds(measuring, measuring.operand(end), end.type()))
                    .collect(Collectors.joining(" - "));
        }
    }

    private TimeTemplates() {}

    /** What the clock shows in a zone, whose name is SQL too. */
    public static String clock(String instant, String zone) {
        return "CAST(at_timezone(%s, %s) AS timestamp(6))".formatted(instant, zone);
    }

    public static String utc(String instant) {
        return clock(instant, "'UTC'");
    }

    /** The microseconds since 1970 of an operand that is a timestamp, with or without a zone. */
    static String microseconds(TrinoCall call, int position) {
        return microseconds(call, call.operand(position), call.type(position));
    }

    static String microseconds(TrinoCall call, String operand, Type type) {
        return microseconds(type == TIMESTAMPTZ ? call.let(utc(operand)) : operand);
    }

    /** The same of a timestamp without a zone, which is repeated. */
    public static String microseconds(String time) {
        return "(date_diff('second', TIMESTAMP '1970-01-01 00:00:00', date_trunc('second', %s)) * 1000000 + %s)"
                .formatted(time, fraction(time));
    }

    public static String seconds(TrinoCall call) {
        return "CAST(%s AS double) / 1E6".formatted(microseconds(call, 0));
    }

    /** An operand as it is, or in UTC if it has a zone. */
    static String unzoned(TrinoCall call, int position) {
        return call.type(position) == TIMESTAMPTZ ? call.let(utc(call.operand(position))) : call.operand(position);
    }

    /** The microseconds since midnight. */
    static String timeOfDay(String time) {
        return "((hour(%1$s) * 3600 + minute(%1$s) * 60 + second(%1$s)) * 1000000 + %2$s)"
                .formatted(time, fraction(time));
    }

    /** The microseconds since the start of the second. */
    static String fraction(String time) {
        return "CAST(substr(CAST(%s AS varchar), -6) AS bigint)".formatted(time);
    }

    /** The instant so many microseconds after 1970. */
    static String instantAfter(String microseconds) {
        return "CAST(from_unixtime_nanos(CAST(%s AS decimal(19,0)) * 1000) AS timestamp(6) with time zone)"
                .formatted(microseconds);
    }

    /** The same as a TIMESTAMP or a TIMESTAMPTZ. */
    public static String after(String microseconds, Type type) {
        return type == TIMESTAMPTZ ? instantAfter(microseconds) : utc(instantAfter(microseconds));
    }

    /** As {@link Zones#toLocal}. */
    static String toLocal(TrinoCall call, String instant, ZoneId zone) {
        return cast(call, instant, TIMESTAMPTZ, TIMESTAMP, zone);
    }

    /** As {@link Zones#toInstant}. */
    static String toInstant(TrinoCall call, String local, ZoneId zone) {
        return cast(call, local, TIMESTAMP, TIMESTAMPTZ, zone);
    }

    private static String cast(TrinoCall call, String value, Type from, Type to, ZoneId zone) {
        Column column = new Column(-1, "", from);
        return call.write(Casts.cast(column, to, zone), Map.of(column, call.let(value)));
    }
}
