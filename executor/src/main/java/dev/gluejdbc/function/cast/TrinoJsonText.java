package dev.gluejdbc.function.cast;

import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.trino.TrinoLiterals;
import dev.gluejdbc.trino.TrinoNumbers;
import java.math.RoundingMode;

/** What {@link dev.gluejdbc.type.JsonText} takes and writes, in Trino's SQL. */
public final class TrinoJsonText {
    private static final String SURROGATE = "u[dD][89a-fA-F]";
    private static final String ONLY_PAIRS =
            "\\A(?:[^\\\\]++|\\\\u[dD][89abAB]..\\\\u[dD][c-fC-F]..|\\\\(?!" + SURROGATE + ").)*+\\z";
    private static final String STRING_OR_FRACTION = "(\"(?:[^\"\\\\]++|\\\\.)*+\")|(-?[0-9]++[.eE][-+.0-9eE]*+)";

    private TrinoJsonText() {}

    /** Whether the first operand is JSON. It fails on what only we might take: trailing commas, NaN and Infinity. */
    public static String isValid(TrinoCall call) {
        String standard =
                "regexp_replace(regexp_replace({0}, ',(?=\\s*[\\]}])'), '(?i)(?<!\\\\)[-+]?(nan|inf(inity)?)', '0')";
        return ("CASE WHEN TRY(json_parse({0})) IS NOT NULL THEN NOT %s WHEN TRY(json_parse(%s)) IS NOT NULL"
                        + " THEN CAST(fail(%s) AS boolean) WHEN {0} IS NOT NULL THEN false END")
                .formatted(
                        hasHalfCharacter("{0}"),
                        standard,
                        TrinoLiterals.text("JSON with a trailing comma, NaN or Infinity needs execution = 'local'."));
    }

    /** Trino takes the escape of a surrogate that stands alone. */
    public static String hasHalfCharacter(String text) {
        return "(regexp_like(%1$s, '\\\\%2$s') AND NOT regexp_like(%1$s, '%3$s'))"
                .formatted(text, SURROGATE, ONLY_PAIRS);
    }

    /** Trino escapes a character beyond 16 bits as two surrogates. */
    public static String withWholeCharacters(TrinoCall call, String text) {
        return """
        regexp_replace(%1$s, '(\\\\\\\\)|\\\\u(D[89AB]..)\\\\u(D[C-F]..)', %2$s -> coalesce(%2$s[1], \
        chr((from_base(%2$s[2], 16) - 55296) * 1024 + from_base(%2$s[3], 16) - 56320 + 65536)))\
        """.formatted(text, call.variable());
    }

    /** A text that Trino has written, as we would write it. Trino's digits may be too many for a large number or a tiny power of two. */
    public static String respelt(TrinoCall call, String text) {
        String token = call.variable();
        String number = """
        CASE WHEN %1$s = 0 THEN IF(1 / %1$s < 0, '-0.0', '0.0') \
        WHEN abs(%1$s) BETWEEN 1E-6 AND 1E15 THEN regexp_replace(CAST(CAST(%1$s AS decimal(38,22)) AS varchar), '(?<=[0-9])0+\\z') \
        WHEN abs(%1$s) BETWEEN 1E-300 AND 1E-6 AND from_big_endian_64(to_ieee754_64(%1$s)) %% 4503599627370496 <> 0 \
        THEN lower(replace(CAST(%1$s AS varchar), '.0E', 'E')) ELSE %2$s END\
        """.formatted("CAST(" + token + "[2] AS double)", unusualNumber());
        return withWholeCharacters(
                call,
                "regexp_replace(%1$s, '%2$s', %3$s -> coalesce(%3$s[1], %4$s))"
                        .formatted(text, STRING_OR_FRACTION, token, number));
    }

    /** The text from which {@link JsonReader} reads the first operand as a number. An array or an object stays, and so is none. */
    static String numberText(TrinoCall call) {
        String scalar = call.letOnce("IF(json_parse({0}) IS NOT NULL, json_extract_scalar({0}, '$'))");
        String number = "CAST(" + scalar + " AS double)";
        String rounding =
                " WHEN regexp_like(%s, '[.eE]') THEN IF(abs(%s) <= 1E15, CAST(CAST(%s AS bigint) AS varchar), %s)"
                        .formatted(scalar, number, TrinoNumbers.whole(number, RoundingMode.HALF_EVEN), unusualNumber());
        return call.letOnce(
                ("CASE WHEN regexp_like({0}, '\\A\\s*[\"\\[{]') THEN coalesce(%1$s, {0}) WHEN %1$s = 'true' THEN '1'"
                                + " WHEN %1$s IN ('false', '-0') THEN '0'%2$s ELSE %1$s END")
                        .formatted(scalar, call.result().isInteger() ? rounding : ""));
    }

    /** A failure, of type varchar. */
    public static String unusualNumber() {
        return "CAST(fail('A huge or tiny number in JSON needs execution = ''local''.') AS varchar)";
    }
}
