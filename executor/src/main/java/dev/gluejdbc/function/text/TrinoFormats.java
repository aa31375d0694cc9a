package dev.gluejdbc.function.text;

import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.function.Casts;
import dev.gluejdbc.trino.ScalarTranslation;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.trino.TrinoLiterals;
import dev.gluejdbc.trino.TrinoNumbers;
import dev.gluejdbc.trino.Untranslatable;
import dev.gluejdbc.type.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code printf} and {@code format} in Trino's SQL, for the plain fields: text, decimal integers and fixed points, with a width, an
 * alignment, zeros and commas. Trino's own {@code format} follows the session's language, and rounds a double's shortest text.
 */
enum TrinoFormats implements ScalarTranslation {
    PRINTF("[^%]++|(?<doubled>%%)|%(?<number>)(?<alignment>-?)", "(?<conversion>[sdif])"),
    FORMAT("[^{}]++|(?<doubled>\\{\\{|}})|\\{(?<number>[0-9]{0,3})(?::(?<alignment>[<>]?)", "(?<conversion>[sdf]?))?}");

    private static final int USUAL_PLACES = 6;

    /** A greater power of ten has more bits than half a double. */
    private static final int MAX_PLACES = 11;

    private final String syntax;

    TrinoFormats(String opening, String closing) {
        syntax = opening + "(?<comma>,?)(?<zero>0?)(?<width>[1-9][0-9]{0,2})?(?:\\.(?<places>[0-9]{1,2}))?" + closing;
    }

    @Override
    public String template(TrinoCall call) {
        String template = call.requireConstant(0, "template").toString();
        Matcher piece = Pattern.compile(syntax).matcher(template);
        List<String> pieces = new ArrayList<>(List.of("''"));
        BitSet used = new BitSet();
        int taken = 0;
        for (int start = 0; start < template.length(); start = piece.end()) {
            if (!piece.region(start, template.length()).lookingAt()) {
                throw tooRich(call);
            }
            if (piece.group("number") == null) {
                pieces.add(TrinoLiterals.text(piece.group().substring(piece.group("doubled") == null ? 0 : 1)));
                continue;
            }
            boolean isNumbered = !piece.group("number").isEmpty();
            if (isNumbered ? taken > 0 : used.cardinality() > taken) {
                throw tooRich(call);
            }
            int position = isNumbered ? Integer.parseInt(piece.group("number")) + 1 : ++taken;
            if (position >= call.size()) {
                throw call.refuse("has more fields than arguments");
            }
            used.set(position);
            pieces.add(field(call, piece, position));
        }
        if (used.cardinality() < call.size() - 1) {
            throw call.refuse("has more arguments than fields");
        }
        return String.join(" || ", pieces);
    }

    private String field(TrinoCall call, Matcher field, int position) {
        Type type = call.type(position);
        String value = call.operand(position);
        String conversion = part(field, "conversion");
        String places = part(field, "places");
        boolean isPlain = (part(field, "comma") + part(field, "zero")).isEmpty();
        if (type == DOUBLE && conversion.equals("f")) {
            return fixedPoint(call, field, value, places.isEmpty() ? USUAL_PLACES : Integer.parseInt(places));
        }
        if (!places.isEmpty()) {
            throw tooRich(call);
        }
        String text = call.operand(position, column -> Casts.cast(column, VARCHAR, ZoneOffset.UTC));
        if (type.isInteger() && conversion.matches("[di]?")) {
            return number(call, field, "IF(" + value + " < 0, '-', '')", "ltrim(" + text + ", '-')");
        }
        boolean isText = conversion.isEmpty()
                || (conversion.equals("s") && (type == VARCHAR || (type == BOOLEAN && this == PRINTF)));
        if (isText && isPlain && (type != DOUBLE || part(field, "width").isEmpty())) {
            return padded(call, field, text, this == PRINTF);
        }
        throw tooRich(call);
    }

    /** Rounds the double's exact value. Where the scaled fraction seems to end in a half, Dekker's product tells what it has lost. */
    private String fixedPoint(TrinoCall call, Matcher field, String value, int places) {
        if (places > MAX_PLACES) {
            throw tooRich(call);
        }
        String size = call.let("IF(NOT is_finite(%1$s), 0, abs(%1$s))".formatted(value));
        String whole = TrinoNumbers.whole(size, places == 0 ? RoundingMode.HALF_EVEN : RoundingMode.FLOOR);
        String exact = "CAST(CAST(" + whole + " AS bigint) AS decimal(19,0))";
        if (places > 0) {
            String fraction = call.letOnce(size + " % 1");
            String unit = TrinoNumbers.powerOfTen(places);
            String scaled = call.let(fraction + " * " + unit);
            String high = call.let("%1$s * 134217729 - (%1$s * 134217729 - %1$s)".formatted(fraction));
            String lost = "(%1$s * %2$s - %3$s + (%4$s - %1$s) * %2$s)".formatted(high, unit, scaled, fraction);
            String nudged = call.letOnce("IF(%1$s %% 1 = 5E-1, %1$s + sign(%2$s) / 4, %1$s)".formatted(scaled, lost));
            exact += " + CAST(%s AS bigint) * %s"
                    .formatted(
                            TrinoNumbers.whole(nudged, RoundingMode.HALF_EVEN),
                            TrinoNumbers.of(BigDecimal.valueOf(1, places)));
        }
        String sign = "IF(%1$s < 0 OR 1 / %1$s < 0, '-', '')".formatted(value);
        String word = "%s || IF(is_nan(%s), 'nan', 'inf')".formatted(sign, value);
        return "IF(NOT is_finite(%s), %s, %s)"
                .formatted(
                        value,
                        padded(
                                call,
                                field,
                                word,
                                this == PRINTF && part(field, "zero").isEmpty()),
                        number(call, field, sign, "CAST(" + exact + " AS varchar)"));
    }

    private static String number(TrinoCall call, Matcher field, String sign, String digits) {
        String grouped = part(field, "comma").isEmpty()
                ? digits
                : "regexp_replace(" + digits + ", '\\G([0-9]{1,3})(?=([0-9]{3})+(\\.|\\z))', '$1,')";
        if (part(field, "zero").isEmpty() || part(field, "width").isEmpty()) {
            return padded(call, field, sign + " || " + grouped, true);
        }
        if (!part(field, "alignment").isEmpty()) {
            throw tooRich(call);
        }
        return "%1$s || lpad(%2$s, greatest(length(%2$s), %3$s - length(%1$s)), '0')"
                .formatted(sign, call.let(grouped), part(field, "width"));
    }

    private static String padded(TrinoCall call, Matcher field, String text, boolean isUsuallyRight) {
        String alignment = part(field, "alignment");
        boolean isRight = alignment.isEmpty() ? isUsuallyRight : alignment.equals(">");
        return part(field, "width").isEmpty()
                ? text
                : "%1$s(%2$s, greatest(length(%2$s), %3$s), '%4$s')"
                        .formatted(
                                isRight ? "lpad" : "rpad",
                                call.let(text),
                                part(field, "width"),
                                part(field, "zero").isEmpty() ? " " : "0");
    }

    private static String part(Matcher field, String name) {
        return Objects.requireNonNullElse(field.group(name), "");
    }

    private static Untranslatable tooRich(TrinoCall call) {
        return call.refuse("has a field that is not a plain s, d or f of such a value, which has no translation");
    }
}
