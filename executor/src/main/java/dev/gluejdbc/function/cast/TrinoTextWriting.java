package dev.gluejdbc.function.cast;

import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_HOUR;
import static dev.gluejdbc.type.Dates.MICROSECONDS_PER_SECOND;
import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.DATE;
import static dev.gluejdbc.type.SimpleType.INTERVAL;
import static dev.gluejdbc.type.SimpleType.JSON;
import static dev.gluejdbc.type.SimpleType.TIME;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.UUID;
import static dev.gluejdbc.type.SimpleType.VARCHAR;
import static java.util.stream.Collectors.joining;

import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.trino.TrinoIntervals;
import dev.gluejdbc.trino.TrinoLiterals;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import java.util.stream.IntStream;

/** A cast to VARCHAR in Trino's SQL, which spells values as {@link dev.gluejdbc.type.ValueText} does. */
record TrinoTextWriting(TrinoCast cast, TrinoCall call) {
    private static final String TEXT = "CAST({0} AS varchar)";
    private static final String WITHOUT_LAST_ZEROS = "rtrim(rtrim(" + TEXT + ", '0'), '.')";

    /** The texts that are quoted inside a nested value. */
    private static final String UNCLEAR =
            TrinoLiterals.text("\\A([nN][uU][lL][lL])?\\z|\\A[ \\t-\\r]|[ \\t-\\r]\\z|[\"'(),:=\\[\\]{}\\\\]");

    String template(Type from) {
        if (from instanceof DecimalType decimal) {
            return decimal.scale() == decimal.precision() ? "replace(" + TEXT + ", '0.', '.')" : TEXT;
        }
        if (from.isInteger() || from == BOOLEAN || from == UUID) {
            return TEXT;
        }
        if (from.isFloatingPoint()) {
            return new TrinoFloatWriting(call, from).template();
        }
        if (from == TIME) {
            return WITHOUT_LAST_ZEROS;
        }
        if (from == DATE || from == TIMESTAMP) {
            return "IF(year({0}) NOT BETWEEN 1 AND 9999, %s, %s)"
                    .formatted(
                            call.fail("A date outside the years 1 to 9999 becomes text only with execution = 'local'."),
                            from == DATE ? TEXT : WITHOUT_LAST_ZEROS);
        }
        if (from == TIMESTAMPTZ) {
            String local = call.let(cast.convert(call, "{0}", from, TIMESTAMP));
            return "%s || regexp_replace(substr(format_datetime(at_timezone({0}, %s), 'ZZ'), 1, 6), ':00')"
                    .formatted(cast.convert(call, local, TIMESTAMP, VARCHAR), cast.zoneName());
        }
        if (from == INTERVAL) {
            return interval();
        }
        if (from instanceof ListType list && list.element() != JSON) {
            String element = call.variable();
            return "'[' || array_join(transform({0}, %s -> %s), ', ') || ']'"
                    .formatted(element, inner(element, list.element()));
        }
        if (from instanceof StructType struct) {
            return struct(struct);
        }
        throw TrinoCast.refusal(call);
    }

    private String interval() {
        String time = call.let("abs(" + TrinoIntervals.microseconds("{0}") + ")");
        String hours = time + " / " + MICROSECONDS_PER_HOUR;
        String rest = "TIME '00:00:00' + %s %% %s / %s * INTERVAL '1' SECOND"
                .formatted(time, MICROSECONDS_PER_HOUR, MICROSECONDS_PER_SECOND);
        String clock =
                ("IF({0}[3] < 0, '-', '') || IF(%1$s < 10, '0', '') || CAST(%1$s AS varchar) || substr(CAST(%2$s AS varchar), 3, 6)"
                                + " || rtrim(rtrim('.' || lpad(CAST(%3$s %% %4$s AS varchar), 6, '0'), '0'), '.')")
                        .formatted(hours, rest, time, MICROSECONDS_PER_SECOND);
        return "nullif(concat_ws(' ', %s, %s, %s, IF({0}[3] <> 0 OR ({0}[1] = 0 AND {0}[2] = 0), %s)), '')"
                .formatted(
                        counted("{0}[1] / 12", "year"),
                        counted("{0}[1] % 12", "month"),
                        counted("{0}[2]", "day"),
                        clock);
    }

    private static String counted(String count, String unit) {
        return "IF(%1$s <> 0, CAST(%1$s AS varchar) || IF(%1$s IN (1, -1), ' %2$s', ' %2$ss'))".formatted(count, unit);
    }

    private String struct(StructType struct) {
        boolean isTuple = struct.isUnnamed();
        String members = IntStream.range(0, struct.members().size())
                .mapToObj(index -> {
                    StructType.Member member = struct.members().get(index);
                    String label = isTuple ? "" : quoted(TrinoLiterals.text(member.name())) + " || ': ' || ";
                    return label + inner("{0}[" + (index + 1) + "]", member.type());
                })
                .collect(joining(", ", "array_join(ARRAY[", "], ', ')"));
        String closing = !isTuple ? "'}'" : struct.members().size() == 1 ? "',)'" : "')'";
        return "IF({0} IS NOT NULL, %s || %s || %s)".formatted(isTuple ? "'('" : "'{'", members, closing);
    }

    private String inner(String value, Type type) {
        String text = cast.convert(call, value, type, VARCHAR);
        boolean isClear = type.isNested() || type.isNumeric() || type == BOOLEAN;
        return "coalesce(%s, 'NULL')"
                .formatted(
                        isClear
                                ? text
                                : "IF(regexp_like(%1$s, %2$s), %3$s, %1$s)".formatted(text, UNCLEAR, quoted(text)));
    }

    private static String quoted(String text) {
        return "'''' || replace(replace(" + text + ", '\\', '\\\\'), '''', '\\''') || ''''";
    }
}
