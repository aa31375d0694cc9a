package dev.gluejdbc.function.cast;

import dev.gluejdbc.function.loop.Slice;
import dev.gluejdbc.type.JsonText;
import dev.gluejdbc.vector.Words;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks a document's bytes in one pass, in which it also finds the value at a path, and allocates nothing. It takes only
 * standard JSON. Whether anything else is JSON is for {@link JsonText} to say.
 *
 * <p>Each method that reads is given an index into the array, and returns the index after what it has read.
 */
public final class JsonScanner {
    private static final int DECLINED = -1;
    private static final int OFF_PATH = -1;
    private static final int MAX_DEPTH = JsonText.MAX_DEPTH / 2;
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final long QUOTES = '"' * LOW_BITS;
    private static final long BACKSLASHES = '\\' * LOW_BITS;
    private static final long SPACES = ' ' * LOW_BITS;
    /** So many digits come back from a double as they were. */
    private static final int EXACT_DIGITS = 15;
    /** A fraction with more leading zeros is written with an exponent. */
    private static final int MAX_LEADING_ZEROS = 5;

    private static final Slice TRUE = Slice.of("true");
    private static final Slice FALSE = Slice.of("false");
    private static final Slice NULL = Slice.of("null");

    /** Leads to an object's member, if it has a name, or to an array's element, if its index is not negative. */
    public record Step(@Nullable Slice name, long index) {}

    private final Step[] path;

    private Slice document = new Slice();
    private byte[] data = {};
    private int end;
    /** Counts the escapes and numbers that {@link JsonText#write} might spell otherwise. */
    private int respellings;

    private int foundStart;
    private int foundEnd;
    private boolean isFoundAsWritten;

    /** One that only checks. */
    public JsonScanner() {
        this(List.of());
    }

    public JsonScanner(List<Step> path) {
        this.path = path.toArray(Step[]::new);
    }

    /** True if the text is certainly JSON, and the search has come to an answer. */
    public boolean scan(Slice text) {
        document = text;
        data = text.data();
        end = text.start() + text.length();
        foundStart = -1;
        int after = value(skipSpace(text.start()), 0, 0);
        return after != DECLINED && skipSpace(after) == end;
    }

    public boolean hasFound() {
        return foundStart >= 0;
    }

    /** Makes the view show the value that was found. */
    public Slice found(Slice view) {
        return view.view(data, foundStart, foundEnd - foundStart);
    }

    /** Whether that value has no escapes, and is as {@link JsonText#write} would write it but for spaces. */
    public boolean isFoundAsWritten() {
        return isFoundAsWritten;
    }

    /** @param steps how many of the path's steps lead here, or {@link #OFF_PATH} */
    private int value(int start, int depth, int steps) {
        int before = respellings;
        int first = at(start);
        int after;
        if (first == '"') {
            after = string(start);
        } else if (first == '{' || first == '[') {
            int onward = steps == path.length ? OFF_PATH : steps;
            after = depth > MAX_DEPTH
                    ? DECLINED
                    : first == '{' ? object(start, depth, onward) : array(start, depth, onward);
        } else if (first <= '9') {
            after = number(start);
        } else {
            Slice word = first == 't' ? TRUE : first == 'f' ? FALSE : NULL;
            after = document.hasAt(start - document.start(), word) ? start + word.length() : DECLINED;
        }
        if (steps == path.length) {
            foundStart = start;
            foundEnd = after;
            isFoundAsWritten = respellings == before;
        }
        return after;
    }

    private int object(int start, int depth, int steps) {
        Slice wanted = steps == OFF_PATH ? null : path[steps].name();
        int index = skipSpace(start + 1);
        if (at(index) == '}') {
            return index + 1;
        }
        while (at(index) == '"') {
            int before = respellings;
            int afterName = string(index);
            // With escapes, a name might be the wanted one without looking like it.
            if (afterName == DECLINED || (wanted != null && respellings != before)) {
                return DECLINED;
            }
            boolean isWanted = wanted != null
                    && afterName - index - 2 == wanted.length()
                    && document.hasAt(index + 1 - document.start(), wanted);
            // Of a name that repeats, the first counts.
            wanted = isWanted ? null : wanted;
            index = skipSpace(afterName);
            if (at(index) != ':') {
                return DECLINED;
            }
            index = value(skipSpace(index + 1), depth + 1, isWanted ? steps + 1 : OFF_PATH);
            if (index == DECLINED) {
                return DECLINED;
            }
            index = skipSpace(index);
            if (at(index) != ',') {
                return at(index) == '}' ? index + 1 : DECLINED;
            }
            index = skipSpace(index + 1);
        }
        return DECLINED;
    }

    private int array(int start, int depth, int steps) {
        long wanted = steps == OFF_PATH ? -1 : path[steps].index();
        int index = skipSpace(start + 1);
        if (at(index) == ']') {
            return index + 1;
        }
        for (int element = 0; ; element++) {
            index = value(index, depth + 1, element == wanted ? steps + 1 : OFF_PATH);
            if (index == DECLINED) {
                return DECLINED;
            }
            index = skipSpace(index);
            if (at(index) != ',') {
                return at(index) == ']' ? index + 1 : DECLINED;
            }
            index = skipSpace(index + 1);
        }
    }

    private int string(int start) {
        int index = skipOrdinary(start + 1);
        return at(index) == '"' ? index + 1 : restOfString(index);
    }

    private int restOfString(int start) {
        int index = start;
        while (at(index) == '\\') {
            respellings++;
            index = escape(index);
            if (index == DECLINED) {
                return DECLINED;
            }
            index = skipOrdinary(index);
        }
        return at(index) == '"' ? index + 1 : DECLINED;
    }

    /** Up to a quote, a backslash or a control character. It may go a little past the end. */
    private int skipOrdinary(int start) {
        // Most strings are short, so the loop is kept from being one that the JIT prepares for many rounds.
        int index = start;
        long stops = stopsAt(index);
        while (stops == 0) {
            index += Long.BYTES;
            stops = stopsAt(index);
        }
        return index + (Long.numberOfTrailingZeros(stops) >>> 3);
    }

    /** The lowest bit that is set lies in the first of eight bytes that is not ordinary. */
    private long stopsAt(int index) {
        long word = index < end && index <= data.length - Long.BYTES
                ? Words.at(data, index)
                : Words.first(data, index, Math.max(0, end - index));
        return (((word ^ QUOTES) - LOW_BITS) | ((word ^ BACKSLASHES) - LOW_BITS) | (word - SPACES)) & ~word & HIGH_BITS;
    }

    private int escape(int start) {
        if (at(start + 1) != 'u') {
            return "\"\\/bfnrt".indexOf(at(start + 1)) >= 0 ? start + 2 : DECLINED;
        }
        int unit = unit(start);
        if (unit == DECLINED || !Character.isSurrogate((char) unit)) {
            return unit == DECLINED ? DECLINED : start + 6;
        }
        return Character.isSurrogatePair((char) unit, (char) unit(start + 6)) ? start + 12 : DECLINED;
    }

    /** The UTF-16 unit that an escape gives by its four digits. */
    private int unit(int start) {
        int unit = at(start) == '\\' && at(start + 1) == 'u' ? 0 : DECLINED;
        for (int index = start + 2; index < start + 6 && unit != DECLINED; index++) {
            unit = HexFormat.isHexDigit(at(index)) ? (unit << 4) | HexFormat.fromHexDigit(at(index)) : DECLINED;
        }
        return unit;
    }

    private int number(int start) {
        int whole = at(start) == '-' ? start + 1 : start;
        int point = at(whole) == '0' ? whole + 1 : digits(whole);
        int after = point != DECLINED && at(point) == '.' ? digits(point + 1) : point;
        if (after == DECLINED) {
            return DECLINED;
        }
        if ((at(after) | ' ') == 'e') {
            respellings++;
            return digits(at(after + 1) == '-' || at(after + 1) == '+' ? after + 2 : after + 1);
        }
        if (after == point ? whole > start && data[whole] == '0' : !isShortestFraction(whole, point, after)) {
            respellings++;
        }
        return after;
    }

    private boolean isShortestFraction(int whole, int point, int after) {
        int significant = point + 1;
        while (data[whole] == '0' && significant < after && data[significant] == '0') {
            significant++;
        }
        return after - whole - 1 <= EXACT_DIGITS
                && significant - point - 1 <= MAX_LEADING_ZEROS
                && (data[after - 1] != '0' || after == point + 2);
    }

    /** At least one. */
    private int digits(int start) {
        int index = start;
        while (at(index) >= '0' && at(index) <= '9') {
            index++;
        }
        return index > start ? index : DECLINED;
    }

    private int skipSpace(int start) {
        return at(start) > ' ' ? start : skipSomeSpace(start);
    }

    private int skipSomeSpace(int start) {
        int index = start;
        while (isSpace(at(index))) {
            index++;
        }
        return index;
    }

    public static boolean isSpace(int next) {
        return next <= ' ' && (next == ' ' || next == '\n' || next == '\t' || next == '\r');
    }

    /** Past the end, a byte that JSON allows nowhere. */
    private int at(int index) {
        return index < end ? data[index] : 0;
    }
}
