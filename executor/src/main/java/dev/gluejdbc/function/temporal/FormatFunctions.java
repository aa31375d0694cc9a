package dev.gluejdbc.function.temporal;

import static dev.gluejdbc.function.loop.Kernels.boxed;
import static dev.gluejdbc.type.SimpleType.DATE;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP_NS;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.ScalarDefinition;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.function.loop.Kernels;
import dev.gluejdbc.function.loop.Memo;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.Zones;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Writing and reading times by a format, which is constant except for writing an instant. */
public final class FormatFunctions {
    private static final List<Type> FORMATS = List.of(VARCHAR, new ListType(VARCHAR));

    private FormatFunctions() {}

    public static void declare(Declarations functions) {
        ScalarDefinition strftime =
                functions.scalar("strftime", "Writes a time by a format.", "strftime(DATE '2024-01-31', '%d %b %Y')");
        for (Type type : List.of(DATE, TIMESTAMP, TIMESTAMP_NS, TIMESTAMPTZ)) {
            strftime.addCommutative(type, VARCHAR, FormatFunctions::write);
        }
        functions
                .scalar(
                        "strptime",
                        "Reads a timestamp by a format, or by the first of a list that fits.",
                        "strptime('31/01/2024', '%d/%m/%Y')")
                .add(List.of(VARCHAR, VARCHAR), call -> read(call, false))
                .add(FORMATS, call -> read(call, false));
        functions
                .scalar("try_strptime", "Reads a timestamp by a format, or gives NULL.", "try_strptime('soon', '%Y')")
                .add(List.of(VARCHAR, VARCHAR), call -> read(call, true))
                .add(FORMATS, call -> read(call, true));
    }

    private static Expression write(CallSite call) {
        if (call.type(0) == TIMESTAMPTZ && !(call.argument(1) instanceof Literal)) {
            return call.returning(
                    VARCHAR,
                    Kernels.perThread(() -> {
                                Memo<TimeFormat> formats = new Memo<>(row -> TimeFormat.of(row.getString(1)), 1);
                                return boxed(row -> formats.get(row).format(row.getLong(0), call.zone()));
                            })
                            .canFail());
        }
        TimeFormat format = format(call);
        if (call.type(0) == TIMESTAMP_NS) {
            return call.returning(
                    VARCHAR, Kernels.texts((row, text) -> format.appendNanoseconds(text, row.getLong(0))));
        }
        if (call.type(0) == DATE) {
            return call.returning(
                    VARCHAR,
                    Kernels.texts((row, text) -> format.appendDate(text, row.getLong(0)))
                            .inTrino(use -> FormatTranslation.write(use, format, "CAST({0} AS timestamp(6))")));
        }
        ZoneId zone = call.type(0) == TIMESTAMPTZ ? call.zone() : null;
        return call.returning(
                VARCHAR,
                Kernels.texts((row, text) -> format.append(text, row.getLong(0), 0, zone))
                        .inTrino(use -> FormatTranslation.write(
                                use, format, zone == null ? "{0}" : TimeTemplates.toLocal(use, "{0}", zone))));
    }

    private static Expression read(CallSite call, boolean lenient) {
        List<TimeFormat> formats = call.constant(1).orElse(null) instanceof Items list
                ? list.values().stream()
                        .filter(Objects::nonNull)
                        .map(text -> TimeFormat.of(String.valueOf(text)))
                        .toList()
                : List.of(format(call));
        if (formats.isEmpty()) {
            throw Failures.invalid("The list of formats of " + call.name() + " cannot be empty.");
        }
        Type type = formats.stream().anyMatch(TimeFormat::hasZone)
                ? TIMESTAMPTZ
                : formats.stream().anyMatch(TimeFormat::hasNanoseconds) ? TIMESTAMP_NS : TIMESTAMP;
        Body body = boxed(row -> {
            String text = row.getString(0);
            for (TimeFormat format : formats) {
                Long time = type == TIMESTAMP_NS
                        ? TimeParser.parseNanoseconds(text, format)
                        : TimeParser.parse(text, format);
                if (time != null) {
                    // Where only another format has a zone, this one reads the wall clock.
                    return type == TIMESTAMPTZ && !format.hasZone() ? Zones.toInstant(time, call.zone()) : time;
                }
            }
            if (lenient) {
                return null;
            }
            throw new QueryException(
                    SqlState.INVALID_DATETIME,
                    "'%s' is no time in the format '%s'. Use try_strptime to get NULL."
                            .formatted(
                                    QueryException.abridged(text),
                                    formats.stream().map(TimeFormat::text).collect(Collectors.joining("' or '"))));
        });
        return call.returning(
                type, body.canFailIf(!lenient).inTrino(use -> ParserTranslation.read(use, formats, lenient)));
    }

    /** A NULL format makes the result NULL before it is ever used. */
    private static TimeFormat format(CallSite call) {
        return TimeFormat.of(
                call.requireConstant(1, "format").map(Object::toString).orElse("%c"));
    }
}
