package dev.gluejdbc.function.cast;

import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.DATE;
import static dev.gluejdbc.type.SimpleType.HUGEINT;
import static dev.gluejdbc.type.SimpleType.JSON;
import static dev.gluejdbc.type.SimpleType.TIME;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.UBIGINT;
import static dev.gluejdbc.type.SimpleType.UUID;

import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.trino.TrinoLiterals;
import dev.gluejdbc.trino.TrinoTypes;
import dev.gluejdbc.type.Type;

/**
 * A cast of VARCHAR in Trino's SQL. Trino gets only the usual spellings, which it reads as we do. A rare one that we might
 * read fails the query, even in a TRY_CAST, and any other text is no value.
 */
record TrinoTextReading(TrinoCast cast, TrinoCall call) {
    private static final String MANTISSA = "[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)";
    private static final String NUMBER = MANTISSA + "([eE][+-]?[0-9]+)?";

    /** A longer exponent would make Trino build a huge number. */
    private static final String MODEST_NUMBER = MANTISSA + "([eE][+-]?[0-9]{1,3})?";

    private static final int MAX_SHOWN_LENGTH = 100;

    String template() {
        Type to = call.result();
        if (to == BOOLEAN) {
            return otherwiseNone("WHEN lower({0}) IN ('true', 't', 'yes', 'y', '1') THEN true"
                    + " WHEN lower({0}) IN ('false', 'f', 'no', 'n', '0') THEN false");
        }
        if (to == JSON) {
            return otherwiseNone("WHEN " + TrinoJsonText.isValid(call) + " THEN {0}");
        }
        if (to.isNumeric() && to != UBIGINT) {
            String text = call.let("regexp_replace({0}, '\\A[ \\t-\\r]+|[ \\t-\\r]+\\z|(?<=[0-9])_(?=[0-9])')");
            return to.isFloatingPoint() ? floatingPoint(text) : exact(text);
        }
        if (to == DATE || to == TIME || to == TIMESTAMP || to == TIMESTAMPTZ) {
            return otherwiseNone(new TrinoTemporalReading(this, call.let("trim({0})")).branches());
        }
        if (to == UUID) {
            String digits = call.let("replace(regexp_replace({0}, '\\A\\{(.*)\\}\\z', '$1'), '-')");
            return otherwiseNone(when(digits, "[0-9a-fA-F]{32}", call.asResult("from_hex(" + digits + ")")));
        }
        throw TrinoCast.refusal(call);
    }

    private String floatingPoint(String text) {
        return otherwiseNone(when(text, NUMBER, call.asResult(text))
                + when(text, "\\+?(?i:inf|infinity)", call.asResult("infinity()"))
                + when(text, "-(?i:inf|infinity)", call.asResult("-infinity()"))
                + when(text, "[+-]?(?i:nan)", call.asResult("nan()")));
    }

    /** Trino reads a fraction or an exponent only into a decimal. A HUGEINT of 39 digits must not become NULL. */
    private String exact(String text) {
        Type to = call.result();
        String keyword = to == HUGEINT ? "CAST" : cast.keyword();
        String number = to.isInteger() ? keyword + "(" + text + " AS decimal(38,0))" : text;
        return otherwiseNone(when(text, MODEST_NUMBER, keyword + "(" + number + " AS " + TrinoTypes.name(to) + ")")
                + rare(text, NUMBER + "|0[xXbB][0-9a-fA-F_]+"));
    }

    private String otherwiseNone(String branches) {
        String failure = failure("to %s. Use TRY_CAST to get NULL.".formatted(call.result()));
        return "CASE " + branches.strip() + (cast.lenient() ? "" : " WHEN {0} IS NOT NULL THEN " + failure) + " END";
    }

    String rare(String text, String pattern) {
        return when(
                text,
                pattern,
                failure("to %s remotely. This spelling needs execution = 'local'.".formatted(call.result())));
    }

    private String failure(String ending) {
        return call.asResult("fail('Cannot convert ''' || substr({0}, 1, %s) || %s)"
                .formatted(MAX_SHOWN_LENGTH, TrinoLiterals.text("' " + ending)));
    }

    static String when(String text, String pattern, String result) {
        return " WHEN regexp_like(" + text + ", " + whole(pattern) + ") THEN " + result;
    }

    static String whole(String pattern) {
        return "'\\A(?:" + pattern + ")\\z'";
    }
}
