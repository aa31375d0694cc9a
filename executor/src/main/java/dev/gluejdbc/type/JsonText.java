package dev.gluejdbc.type;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.memory.WorkingMemory;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and writes {@link Json}. Like DuckDB it accepts trailing commas, NaN and Infinity. */
public final class JsonText {
    public static final int MAX_DEPTH = 500;

    private static final int SMALL_TEXT = 1 << 15;
    private static final long NODE_BYTES = 160;

    private static final Pattern STRING_OR_NOT_FINITE =
            Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"?|(-?nan)|(inf(?:inity)?)", Pattern.CASE_INSENSITIVE);

    /** A pair of surrogates, then as a group one that stands alone, then any other escape. */
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(?:u[dD][89abAB]..\\\\u[dD][c-fC-F]..|(u[dD][89a-fA-F])|.)");

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private JsonText() {}

    /** Throws if the text is not JSON. */
    public static Json read(Bytes bytes) {
        return read(bytes.toString(), List.of());
    }

    /** Checks the whole text, but leaves out the members that do not lie along these names, from the top down. */
    public static Json read(String text, List<String> wanted) {
        Json value = tryRead(text, wanted);
        if (value == null) {
            throw new QueryException(
                    SqlState.INVALID_CAST,
                    "'" + QueryException.abridged(text) + "' is not JSON. Test it with json_valid first.");
        }
        return value;
    }

    /** Null if the text is not JSON. */
    public static @Nullable Json tryRead(String text) {
        return tryRead(text, List.of());
    }

    private static @Nullable Json tryRead(String text, List<String> wanted) {
        if (text.contains("\\u") && hasHalfCharacter(text)) {
            return null;
        }
        Json value = parse(text, wanted);
        if (value != null) {
            return value;
        }
        // The parser knows one spelling of each number that is not finite.
        String respelt = STRING_OR_NOT_FINITE
                .matcher(text)
                .replaceAll(found -> found.group(1) != null ? "NaN" : found.group(2) != null ? "Infinity" : "$0");
        return respelt.equals(text) ? null : parse(respelt, wanted);
    }

    private static boolean hasHalfCharacter(String text) {
        return ESCAPE.matcher(text).results().anyMatch(escape -> escape.group(1) != null);
    }

    private static @Nullable Json parse(String text, List<String> wanted) {
        requireRoomForTree(text);
        try (JsonParser parser = FACTORY.createParser(text)) {
            Json value = parser.nextToken() == null ? null : value(parser, wanted);
            return parser.nextToken() == null ? value : null;
        } catch (StreamConstraintsException tooDeep) {
            throw tooDeep(tooDeep);
        } catch (IOException malformed) {
            return null;
        }
    }

    /** For JSON, and the like text of a list or struct. Each mark of punctuation stands for some objects. */
    public static void requireRoomForTree(String text) {
        if (text.length() > SMALL_TEXT) {
            WorkingMemory.requireRoom(4L * text.length()
                    + NODE_BYTES
                            * text.chars()
                                    .filter(next -> next == ',' || next == ':' || next == '[' || next == '{')
                                    .count());
        }
    }

    public static QueryException tooDeep(@Nullable Throwable cause) {
        String message = "JSON can nest at most " + MAX_DEPTH + " deep.";
        return cause == null
                ? new QueryException(SqlState.LIMIT_EXCEEDED, message)
                : new QueryException(SqlState.LIMIT_EXCEEDED, message, cause);
    }

    /** Without spaces. */
    public static String write(Json value) {
        StringBuilder text = new StringBuilder();
        write(value, text, "");
        return text.toString();
    }

    /** With each member and element on a line of its own. */
    public static String writeIndented(Json value) {
        StringBuilder text = new StringBuilder();
        write(value, text, "\n");
        return text.toString();
    }

    /** The fewest digits that read back as the value, with an exponent only where JavaScript would have one. */
    static Json numeral(double value) {
        if (!Double.isFinite(value) || value == 0) {
            return new Json.Numeral(Double.toString(value));
        }
        BigDecimal digits = ValueText.shortestDigits(Math.abs(value), false);
        int exponent = digits.precision() - digits.scale() - 1;
        String text = exponent >= -6 && exponent < 21
                ? digits.toPlainString() + (digits.scale() > 0 ? "" : ".0")
                : digits.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
        return new Json.Numeral(value < 0 ? "-" + text : text);
    }

    private static Json value(JsonParser parser, List<String> wanted) throws IOException {
        return switch (parser.currentToken()) {
            case START_ARRAY -> {
                List<Json> elements = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    elements.add(value(parser, List.of()));
                }
                yield new Json.Array(elements);
            }
            case START_OBJECT -> {
                List<Json.Member> members = new ArrayList<>();
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    parser.nextToken();
                    if (wanted.isEmpty() || wanted.get(0).equals(name)) {
                        members.add(new Json.Member(
                                name, value(parser, wanted.isEmpty() ? wanted : wanted.subList(1, wanted.size()))));
                    } else {
                        parser.skipChildren();
                    }
                }
                yield new Json.Members(members);
            }
            case VALUE_STRING -> new Json.Text(parser.getText());
            case VALUE_NUMBER_INT -> new Json.Numeral(parser.getText().equals("-0") ? "0" : parser.getText());
            case VALUE_NUMBER_FLOAT -> new Json.Numeral(parser.getText(), Double.isFinite(parser.getDoubleValue()));
            case VALUE_TRUE -> Json.Word.TRUE;
            case VALUE_FALSE -> Json.Word.FALSE;
            default -> Json.Word.NULL;
        };
    }

    /** {@code margin} starts a line at this depth, and is empty if there are to be no lines. */
    private static void write(Json value, StringBuilder text, String margin) {
        WorkingMemory.requireRoomForText(text.length());
        String inner = margin.isEmpty() ? margin : margin + "    ";
        String separator = "";
        if (value instanceof Json.Array array) {
            text.append('[');
            for (Json element : array.elements()) {
                write(element, text.append(separator).append(inner), inner);
                separator = ",";
            }
            text.append(separator.isEmpty() ? "" : margin).append(']');
        } else if (value instanceof Json.Members object) {
            text.append('{');
            for (Json.Member member : object.members()) {
                quote(member.name(), text.append(separator).append(inner));
                write(member.value(), text.append(margin.isEmpty() ? ":" : ": "), inner);
                separator = ",";
            }
            text.append(separator.isEmpty() ? "" : margin).append('}');
        } else if (value instanceof Json.Numeral number && number.isRespelt()) {
            write(numeral(Double.parseDouble(number.digits())), text, margin);
        } else if (value instanceof Json.Text string) {
            quote(string.value(), text);
        } else {
            text.append(
                    value instanceof Json.Numeral number
                            ? number.digits()
                            : value.toString().toLowerCase(Locale.ROOT));
        }
    }

    private static void quote(String string, StringBuilder text) {
        JsonStringEncoder.getInstance().quoteAsString(string, text.append('"'));
        text.append('"');
    }
}
