package dev.gluejdbc.function;

import static dev.gluejdbc.function.Signature.ANY;
import static dev.gluejdbc.function.Signature.DECIMAL;
import static dev.gluejdbc.type.SimpleType.BLOB;
import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.DATE;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.FLOAT;
import static dev.gluejdbc.type.SimpleType.INTERVAL;
import static dev.gluejdbc.type.SimpleType.TIME;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP_MS;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP_NS;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP_S;
import static dev.gluejdbc.type.SimpleType.TIMETZ;
import static dev.gluejdbc.type.SimpleType.TIME_NS;
import static dev.gluejdbc.type.SimpleType.UHUGEINT;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.function.loop.ExactRange;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.Unsigned128;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The values of each type at which mistakes show. */
final class EdgeValues {
    static final List<Type> DECIMALS = List.of(
            new DecimalType(3, 3),
            new DecimalType(4, 0),
            new DecimalType(15, 2),
            new DecimalType(18, 6),
            new DecimalType(19, 0),
            new DecimalType(28, 20),
            new DecimalType(38, 0),
            new DecimalType(38, 10));

    static final List<Type> TYPES = Stream.concat(
                    Stream.<Type>of(SimpleType.values())
                            .filter(type -> type != SimpleType.NULL && type != SimpleType.VARIANT),
                    DECIMALS.stream())
            .toList();

    /** Leaves out the types that, to a function of any type, are just another of the same form. */
    static final List<Type> OF_EACH_KIND = TYPES.stream()
            .filter(type ->
                    !type.isUnsigned() && !(type instanceof SimpleType simple && simple.compareTo(SimpleType.UUID) > 0))
            .toList();

    private EdgeValues() {}

    /** A decimal parameter stands for all decimals, and ANY for all types. */
    static List<Value> forParameter(Type parameter) {
        if (parameter.equals(Signature.LIST)) {
            return Value.all(new ListType(SimpleType.INTEGER), "[]", "[NULL]", "[1]", "[2, NULL, 0, 2, -1]");
        }
        if (parameter.equals(Signature.MAP)) {
            return Value.all(new MapType(SimpleType.INTEGER, SimpleType.VARCHAR), "{}", "{1=a, 0=NULL}");
        }
        if (parameter.equals(Signature.TUPLE)) {
            return Value.all(
                    StructType.unnamed(List.of(SimpleType.INTEGER, SimpleType.INTEGER)), "(1, 2)", "(NULL, 0)");
        }
        List<Type> types = parameter == ANY ? OF_EACH_KIND : parameter.equals(DECIMAL) ? DECIMALS : List.of(parameter);
        return types.stream().flatMap(type -> of(type).stream()).toList();
    }

    static List<Value> of(Type type) {
        return Stream.concat(texts(type).stream().map(text -> Value.of(type, text)), Stream.of(Value.of(type, null)))
                .toList();
    }

    private static List<String> texts(Type type) {
        if (type.isNested()) {
            return List.of("[]", "[a, '$[0]']");
        }
        if (ExactRange.isExact(type)) {
            return exact(ExactRange.of(type));
        }
        String texts = switch ((SimpleType) type) {
            case BOOLEAN -> "true|false";
            case FLOAT -> "0|-0.0|1|-1.5|2.5|0.1|127.5|16777216|3e38|1e-45|inf|-inf|nan";
            case DOUBLE ->
                "0|-0.0|1|-1|0.5|-2.5|3.5|0.1|8|59.9999999|1234.5678|-128.5|2147483647.5|1e15|1e16"
                        + "|9223372036854775808|2e23|1.7e308|5e-324|inf|-inf|nan";
            case VARCHAR -> "|a|ab|l| Hello, World  |ababab|héllo wörld|É|日本語🦆x|ß\u00a0|a,b,,c|,|12|YWJj";
            case BLOB -> "|abc|\\x00\\xFF'|0123456789abcdef";
            case DATE ->
                "1970-01-01|1969-12-31|2000-02-29|2020-01-31|2021-01-03|2024-12-30|1900-03-01|0001-01-01"
                        + "|0044-03-15 (BC)|12345-06-07|infinity|-infinity";
            case TIME -> "00:00:00|01:02:03.456789|12:00:00|23:59:59.999999|24:00:00";
            case TIMESTAMP ->
                "1970-01-01|1969-12-31 23:59:59.9985|2000-02-29 12:30:00|2020-01-31 01:02:03.456789"
                        + "|2021-03-14 02:30:00|2021-11-07 01:30:00|2024-12-30 23:00:00|0044-03-15 (BC) 12:00:00"
                        + "|200000-01-01|infinity|-infinity";
            case TIMESTAMPTZ ->
                "1970-01-01 00:00:00+00|1969-12-31 23:59:59.9985+00|2020-01-31 01:02:03.456789+00"
                        + "|2021-03-13 07:30:00+00|2021-03-14 07:00:00+00|2021-11-07 05:30:00+00"
                        + "|2021-11-07 06:30:00+00|2024-12-30 23:00:00+00|infinity";
            case INTERVAL ->
                "0 days|1 month|-1 day|30 days|36 hours|1 year 2 months 3 days 04:05:06.789"
                        + "|-14 months 10 days -00:00:01.5|2000000000 days";
            case TIMESTAMP_S, TIMESTAMP_MS, TIMESTAMP_NS ->
                "1969-12-31 23:59:58.5005005|2020-01-31 23:59:59.9999999|2020-01-31 01:02:03.123456789|-infinity";
            case UHUGEINT ->
                "0|1|7|127|18446744073709551616|170141183460469231731687303715884105728|" + Unsigned128.MAX;
            case TIME_NS -> "00:00:00|01:02:03.456789876";
            case TIMETZ -> "01:02:03.4+02|23:00:00-02:30:15|24:00:00";
            case JSON, VARIANT -> "null|true|2.5|-300|\"12\"|\"2020-01-31\"|[1, {\"a\": 1e2}]";
            default -> "00000000-0000-0000-0000-000000000000|a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";
        };
        return List.of(texts.split("\\|"));
    }

    private static List<String> exact(ExactRange range) {
        BigInteger max = range.max().toBigInteger();
        BigInteger unit = BigInteger.TEN.pow(range.scale());
        BigInteger half = unit.shiftRight(1);
        Stream<BigInteger> small =
                LongStream.of(0, 1, -1, 2, -3, 7, 15, -25, 64).mapToObj(BigInteger::valueOf);
        Stream<BigInteger> large = Stream.of(
                max,
                range.min().toBigInteger(),
                max.sqrt().add(BigInteger.ONE),
                max.divide(BigInteger.valueOf(-3)),
                unit,
                half,
                unit.shiftLeft(1).add(half).negate());
        return Stream.concat(small, large)
                .filter(digits -> digits.compareTo(max) <= 0
                        && digits.compareTo(range.min().toBigInteger()) >= 0)
                .distinct()
                .map(digits -> new BigDecimal(digits, range.scale()).toPlainString())
                .toList();
    }
}
