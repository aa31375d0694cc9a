package dev.gluejdbc.function.text;

import static dev.gluejdbc.function.Signature.ANY;
import static dev.gluejdbc.function.loop.Kernels.boxed;
import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.UBIGINT;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.ScalarDefinition;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.function.loop.Row;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Functions that show values to a reader: by a template, as a size or as a bar. */
public final class DisplayFunctions {
    private static final List<String> BINARY_UNITS = List.of("KiB", "MiB", "GiB", "TiB", "PiB");
    private static final List<String> DECIMAL_UNITS = List.of("kB", "MB", "GB", "TB", "PB");
    private static final Pattern SIZE =
            Pattern.compile("(?i)\\s*+([0-9]++\\.?+[0-9]*+(?:e-?[0-9]++)?|\\.[0-9]++)\\s*+([a-z]++)\\s*+");
    private static final List<String> SIZE_UNITS = List.of(
            "b|bytes?", "k|kb|kib|kilobytes?", "m|mb|mib|megabytes?", "g|gb|gib|gigabytes?", "t|tb|tib|terabytes?");

    /** From one eighth to a whole block. */
    private static final String BLOCKS = "▏▎▍▌▋▊▉█";

    private static final double USUAL_BAR_WIDTH = 80;
    private static final int MAX_BAR_WIDTH = 1000;

    private DisplayFunctions() {}

    public static void declare(Declarations functions) {
        addTemplate(
                        functions.scalar(
                                "printf",
                                "Fills in a template as C's printf does.",
                                "printf('%s: %,.2f', 'total', 1234.5)"),
                        PrintfTemplate::fill)
                .inTrino(TrinoFormats.PRINTF);
        addTemplate(
                        functions.scalar(
                                "format",
                                "Fills in the braces of a template, as Python does.",
                                "format('{}: {:.2f}', 'total', 1234.5)"),
                        BraceTemplate::fill)
                .inTrino(TrinoFormats.FORMAT);
        functions
                .scalar(
                        "format_bytes formatreadablesize",
                        "A number of bytes in KiB, MiB and so on.",
                        "format_bytes(1500000)")
                .add(List.of(BIGINT), VARCHAR, boxed(row -> size(row.getLong(0), 1024, BINARY_UNITS)));
        functions
                .scalar(
                        "formatreadabledecimalsize",
                        "A number of bytes in kB, MB and so on.",
                        "formatReadableDecimalSize(1500000)")
                .add(List.of(BIGINT), VARCHAR, boxed(row -> size(row.getLong(0), 1000, DECIMAL_UNITS)));
        functions
                .scalar("parse_formatted_bytes", "The number of bytes in a size.", "parse_formatted_bytes('1.5 KiB')")
                .add(
                        List.of(VARCHAR),
                        UBIGINT,
                        boxed(row -> parseSize(row.getString(0))).canFail());
        functions
                .scalar(
                        "bar",
                        "A bar for a value between two bounds, 80 characters wide or as given.",
                        "bar(5, 0, 20, 10)")
                .addEach(
                        List.of(DOUBLE),
                        3,
                        call -> call.returning(
                                VARCHAR, boxed(row -> bar(row, USUAL_BAR_WIDTH)).canFail()))
                .addEach(
                        List.of(DOUBLE),
                        4,
                        call -> call.returning(
                                VARCHAR,
                                boxed(row -> bar(row, row.getDouble(3))).canFail()));
    }

    private static ScalarDefinition addTemplate(
            ScalarDefinition function, BiFunction<String, TemplateArguments, String> filler) {
        Function<CallSite, Expression> binder = site -> {
            CallSite call = site;
            for (int position = 1; position < site.size(); position++) {
                call = call.cast(position, TemplateArguments.passedAs(site.type(position)));
            }
            List<Type> types = call.arguments().stream().map(Expression::type).toList();
            return call.returning(
                    call.type(0),
                    boxed(row -> filler.apply(row.getString(0), new TemplateArguments(row, types)))
                            .canFail());
        };
        return function.add(List.of(VARCHAR), binder).addVariadic(List.of(VARCHAR, ANY), binder);
    }

    /** One decimal place, cut off and not rounded. */
    private static String size(long bytes, int step, List<String> units) {
        long whole = bytes;
        long rest = 0;
        int unit = -1;
        while (unit < units.size() - 1 && whole / step != 0) {
            rest = whole % step;
            whole /= step;
            unit++;
        }
        return unit < 0
                ? bytes + (Math.abs(bytes) == 1 ? " byte" : " bytes")
                : whole + "." + Math.abs(rest) * 10 / step + " " + units.get(unit);
    }

    private static Int128 parseSize(String text) {
        Matcher size = SIZE.matcher(text);
        String unit = size.matches() ? size.group(2).toLowerCase(Locale.ROOT) : "";
        for (int power = 0; power < SIZE_UNITS.size(); power++) {
            if (unit.matches(SIZE_UNITS.get(power))) {
                double bytes = Double.parseDouble(size.group(1)) * Math.pow(unit.endsWith("ib") ? 1024 : 1000, power);
                if (bytes >= 0x1p64) {
                    throw Failures.overflow("parse_formatted_bytes", UBIGINT);
                }
                return Int128.of(new BigDecimal(bytes).toBigInteger());
            }
        }
        throw Failures.invalid(
                "'%s' is not a size. Write it like '1.5 MB' or '2 GiB'.".formatted(QueryException.abridged(text)));
    }

    private static String bar(Row row, double width) {
        double value = row.getDouble(0);
        double min = row.getDouble(1);
        double max = row.getDouble(2);
        double filled =
                value > min && !Double.isNaN(max) ? value >= max ? width : width * (value - min) / (max - min) : 0;
        if (width < 1 || width > MAX_BAR_WIDTH || Double.isNaN(width) || !Double.isFinite(filled)) {
            throw new QueryException(
                    SqlState.OUT_OF_RANGE,
                    "A bar is 1 to %d characters wide, and has a finite length.".formatted(MAX_BAR_WIDTH));
        }
        int eighths = (int) (filled * BLOCKS.length());
        int rest = eighths % BLOCKS.length();
        String bar = BLOCKS.substring(BLOCKS.length() - 1).repeat(eighths / BLOCKS.length())
                + BLOCKS.substring(Math.max(0, rest - 1), rest);
        return bar + " ".repeat(Math.max(0, (int) width - bar.length()));
    }
}
