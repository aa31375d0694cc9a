package dev.gluejdbc.function;

import static dev.gluejdbc.function.Signature.DECIMAL;
import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.DATE;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.FLOAT;
import static dev.gluejdbc.type.SimpleType.HUGEINT;
import static dev.gluejdbc.type.SimpleType.INTEGER;
import static dev.gluejdbc.type.SimpleType.INTERVAL;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.TINYINT;
import static dev.gluejdbc.type.SimpleType.UHUGEINT;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.type.DatePart;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares every overload of every scalar function with DuckDB's, on a sample of edge values. */
class ScalarFunctionsTest {
    private static final int SAMPLES = Integer.getInteger("samples", 20);

    /** Their results depend on chance, the clock or the product. */
    private static final Set<String> UNREPEATABLE = FunctionRegistry.builtIn().listed().stream()
            .filter(function -> function.stability() != ListedFunction.Stability.CONSISTENT
                    || function.names().contains("version"))
            .map(function -> function.names().get(0))
            .collect(Collectors.toSet());

    /** They have tests of their own. */
    private static final Pattern ON_THEIR_OWN =
            Pattern.compile("i?like|!~~.?|not_i?like_escape|printf|format|assert_true");

    /** Limits a run to the functions whose names match. */
    private static final Pattern ONLY = Pattern.compile(System.getProperty("functions", ".*"));

    /** They have tests of their own, with arguments that make sense for them. */
    private static final Set<String> NESTED = FunctionRegistry.builtIn().listed().stream()
            .filter(function -> function.family().matches(".*(List|truct|Map|JSON|VARIANT).*"))
            .map(function -> function.names().get(0))
            .collect(Collectors.toSet());

    private static final List<Value> PARTS = Stream.of(DatePart.values())
            .map(part -> Value.literal(part.toString()))
            .toList();
    private static final List<Value> SMALL = LongStream.of(-40, -20, -3, -1, 0, 1, 2, 5, 12, 24, 40)
            .mapToObj(Value::literal)
            .toList();
    private static final List<Value> REGEXES =
            Value.all(VARCHAR, "", "a", "(a)(x)?b", "b*", "[A-Z]", "^.", ".$", "(é|本)(.)", "\\s+", "(");
    private static final List<Value> LIKES = Value.all(
            VARCHAR,
            "",
            "%",
            "_",
            "a%",
            "%b",
            "%l%",
            "%a%b%",
            "a_a%",
            "%_b",
            "h_llo%",
            "%本_🦆_",
            "%__%",
            "AB",
            "é",
            "a,b%,c",
            "%ab%ab%ab%ab%",
            "%,,%");
    private static final Type TEXTS = new ListType(VARCHAR);
    private static final List<Value> PATHS_AND_SIZES =
            Value.all(VARCHAR, "", "/", "/a", "a/b//c.d.e", "a\\b.c/", "//.d", "1.5 KiB", "2e3mb", "7");
    private static final List<Value> GLOBS = Value.all(
            VARCHAR, "", "*", "?", "a*", "*b*b", "[a-l]*", "[!a]", "[]a]?", "*[,", "\\a*", "??", "*[b-]", "a\\");
    private static final List<Value> FORMATS = literals(
            "%Y-%m-%d",
            "%a %A %w %u %-d %b %B %-m %y %G %V %U %W %j %-j",
            "%H %-H %I %-I %p %M %S %f %g %z %Z %%",
            "%c %x %X",
            "%e",
            "");

    @Test
    void everyOverloadAgreesWithDuckDb() throws SQLException {
        try (Oracle oracle = new Oracle("UTC")) {
            compareOverloads(oracle, signature -> true);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"America/New_York", "Asia/Kolkata"})
    void functionsOfInstantsFollowTheZone(String zone) throws SQLException {
        try (Oracle oracle = new Oracle(zone)) {
            compareOverloads(oracle, signature -> signature.parameters().contains(TIMESTAMPTZ));
        }
    }

    @Test
    void arithmeticOnMixedTypesAndLiteralsResolvesAsInDuckDb() throws SQLException {
        List<Value> operands = new ArrayList<>(List.of(
                Value.literal(2), Value.literal(1000), Value.literal(1L << 40), Value.literal("3"), Value.bareNull()));
        Stream.of(
                        BOOLEAN,
                        TINYINT,
                        INTEGER,
                        BIGINT,
                        HUGEINT,
                        FLOAT,
                        DOUBLE,
                        VARCHAR,
                        new DecimalType(4, 1),
                        new DecimalType(38, 30))
                .forEach(type -> operands.add(Value.of(type, "1")));
        operands.addAll(
                List.of(Value.of(DATE, "2020-01-31"), Value.of(TIMESTAMP, "2020-01-31"), Value.of(INTERVAL, "1 day")));
        try (Oracle oracle = new Oracle("UTC")) {
            for (String name : List.of("+", "-", "*", "/", "//", "%", "greatest")) {
                Oracle.sample(Integer.MAX_VALUE, List.of(operands, operands))
                        .forEach(pair -> oracle.compareCall(name, pair));
            }
        }
    }

    @Test
    void decimalArithmeticIsExactUpToOverflow() throws SQLException {
        List<Value> decimals = EdgeValues.forParameter(DECIMAL);
        try (Oracle oracle = new Oracle("UTC")) {
            for (String name : List.of("+", "-", "*", "%")) {
                Oracle.sample(20 * SAMPLES, List.of(decimals, decimals)).stream()
                        .filter(pair -> !KnownDifferences.coversCall(name, pair))
                        .forEach(pair -> oracle.compareCall(name, pair));
            }
        }
    }

    @Test
    void likeMatchesAsInDuckDb() throws SQLException {
        try (Oracle oracle = new Oracle("UTC")) {
            for (List<Value> pair : Oracle.sample(Integer.MAX_VALUE, List.of(EdgeValues.of(VARCHAR), LIKES))) {
                oracle.compareCall("~~", pair);
                oracle.compareCall("!~~*", pair);
                oracle.compareCall("like_escape", List.of(pair.get(0), pair.get(1), Value.literal(",")));
            }
        }
    }

    @Test
    void templatesAreFilledAsInDuckDb() throws SQLException {
        List<Value> values = new ArrayList<>(List.of(
                Value.literal("héllo"),
                Value.of(BOOLEAN, "true"),
                Value.of(DATE, "2020-01-31"),
                Value.of(INTEGER, null),
                Value.of(UHUGEINT, "5"),
                Value.of(TINYINT, "-5")));
        LongStream.of(0, 65, -1234567).mapToObj(Value::literal).forEach(values::add);
        values.addAll(Value.all(DOUBLE, "0", "0.5", "-2.675", "100", "1234567.891", "1e-5", "1e20", "inf"));
        List<Value> printf = literals(
                "%d|%5i|%-5d|%+05d|% d|%.3d|%,d|%.d|%x|%#X|%#o|%b|%u|%hhd|%c|%f|%.0f|%10.2f|%-+9.1f|%09.2f|%,.2f|%e|%.2E|%g|%.3G|%#g|%a|%s|%7s|%-7.2s|%1$s%%|%s %s|%|%y"
                        .split("\\|"));
        List<Value> braces = literals(
                "{}|{0}{{{0}}}|{:7}|{:*^8}|{:<6}|{:=+7}|{:07}|{:,}|{:t.}|{:#x}|{:#010b}|{:o}|{:d}|{:s}|{:.2}|{:.3}|{:.2f}|{:,.1f}|{:>12.3e}|{:g}|{:G}|{} {}|{|}|{a}|{:y}"
                        .split("\\|"));
        try (Oracle oracle = new Oracle("UTC")) {
            Oracle.sample(10 * SAMPLES, List.of(printf, values)).forEach(pair -> oracle.compareCall("printf", pair));
            Oracle.sample(10 * SAMPLES, List.of(braces, values)).forEach(pair -> oracle.compareCall("format", pair));
        }
    }

    @Test
    void strptimeReadsAsInDuckDb() throws SQLException {
        String cases = "1.123456789=%S.%n|1000 1=%Y %n|5=%H|69=%y|68=%y|2020 +01=%Y %z|2020 Europe/Berlin=%Y %Z|"
                + " 2020  1 =%Y %m|20201=%Y %m|1.5=%S.%f|1.5=%S.%g|2020 60=%Y %j|2020 10 1=%Y %W %w|"
                + "2020 10=%Y %U|2020 10 3=%G %V %u|12 am=%I %p|12:01 PM=%I:%M %p|13 pm=%H %p|JAN=%b|"
                + "January=%b|Jan=%B|2020-02-30=%Y-%m-%d|20200229=%Y%m%d|12345=%Y|"
                + "Mon, 3 March 2025=%a, %-d %B %Y|24=%H|2020-01-02 03:04:05=%c";
        try (Oracle oracle = new Oracle("America/New_York")) {
            for (String each : cases.split("\\|")) {
                List<Value> arguments =
                        List.of(Value.of(VARCHAR, each.split("=")[0]), Value.literal(each.split("=")[1]));
                oracle.compareCall("strptime", arguments);
                oracle.compareCall("try_strptime", arguments);
            }
        }
    }

    private static void compareOverloads(Oracle oracle, Predicate<Signature> wanted) {
        for (Definition<?> function : FunctionRegistry.builtIn().definitions()) {
            String name = function.names().get(0);
            if (!(function instanceof ScalarDefinition)
                    || UNREPEATABLE.contains(name)
                    || ON_THEIR_OWN.matcher(name).matches()
                    || !ONLY.matcher(name).matches()
                    || NESTED.contains(name)) {
                continue;
            }
            for (Signature signature :
                    function.signatures().stream().filter(wanted).toList()) {
                int arity = signature.parameters().size() + (signature.variadic() ? 1 : 0);
                List<List<Value>> pools = IntStream.range(0, arity)
                        .mapToObj(position -> pool(
                                name,
                                signature.parameters(),
                                Math.min(position, signature.parameters().size() - 1)))
                        .toList();
                Oracle.sample(SAMPLES * Math.max(1, arity - 1), pools).stream()
                        .filter(arguments -> !KnownDifferences.coversCall(name, arguments))
                        .forEach(arguments -> oracle.compareCall(name, arguments));
            }
        }
    }

    /** Arguments that mean something special, or that would make huge strings, get values of their own. */
    private static List<Value> pool(String name, List<Type> parameters, int position) {
        Type type = parameters.get(position);
        if (type.equals(TEXTS)) {
            return Value.all(
                            TEXTS,
                            name.equals("date_part")
                                    ? "[hour, Epoch, timezone]"
                                    : name.endsWith("strptime") ? "['%d', '%Y']" : "[first]",
                            "[]",
                            "[year, JULIAN]")
                    .stream()
                    .map(Value::constant)
                    .toList();
        }
        if (type instanceof StructType && !type.equals(Signature.TUPLE)) {
            return Value.all(type, "(2020, 2, 29)", "(2021, 2, 29)", "(NULL, 1, 1)");
        }
        if (name.startsWith("parse_") && type == VARCHAR) {
            return position == 0 ? PATHS_AND_SIZES : literals("backslash", "forward_slash", "other");
        }
        if (name.contains("regex") && position > 0) {
            boolean isReplacement = name.equals("regexp_replace") && position == 2;
            return position == 1
                    ? parameters.contains(TEXTS)
                            ? REGEXES.stream().map(Value::constant).toList()
                            : REGEXES
                    : isReplacement
                            ? Value.all(VARCHAR, "", "-", "[\\0\\\\]", "\\1")
                            : type == INTEGER ? SMALL.subList(3, 8) : literals("", "i", "l", "g", "s");
        }
        return switch (name + " " + type) {
            case "date_part VARCHAR", "date_trunc VARCHAR", "date_diff VARCHAR", "date_sub VARCHAR" -> PARTS;
            case "~~~ VARCHAR" -> position == 1 ? GLOBS : EdgeValues.of(type);
            case "decode VARCHAR" -> literals("strict", "replace", "ignore");
            case "time_bucket INTERVAL" ->
                Value.all(
                        type,
                        "1 day",
                        "5 hours",
                        "3 months",
                        "2 weeks",
                        "-1 day",
                        "1 day 1 hour",
                        "1 month 1 day",
                        "7 us");
            case "timezone VARCHAR", "time_bucket VARCHAR", "make_timestamptz VARCHAR" ->
                Value.all(VARCHAR, "UTC", "America/New_York", "asia/tokyo", "Nowhere");
            case "strftime VARCHAR" -> FORMATS;
            case "strptime VARCHAR", "try_strptime VARCHAR" -> position == 1 ? FORMATS : EdgeValues.of(type);
            case "round INTEGER", "round_even INTEGER", "trunc INTEGER" -> position == 1 ? SMALL : EdgeValues.of(type);
            case "repeat BIGINT",
                    "to_base INTEGER",
                    "make_timestamptz BIGINT",
                    "substring_grapheme BIGINT",
                    "left_grapheme BIGINT",
                    "right_grapheme BIGINT",
                    "overlay BIGINT",
                    "lpad INTEGER",
                    "rpad INTEGER",
                    "substring BIGINT",
                    "left BIGINT",
                    "right BIGINT",
                    "make_date BIGINT",
                    "make_time BIGINT",
                    "make_timestamp BIGINT" -> SMALL;
            default -> EdgeValues.forParameter(type);
        };
    }

    private static List<Value> literals(String... texts) {
        return Stream.of(texts).map(Value::literal).toList();
    }
}
