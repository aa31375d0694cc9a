package dev.gluejdbc.function.cast;

import dev.gluejdbc.type.JsonText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the text of a list, a map or a struct at its commas. Quotes and inner brackets hide the punctuation inside them, and
 * a backslash hides a quote.
 */
final class BracketedText {
    private static final String OPENERS = "[{(";
    private static final String CLOSERS = "]})";

    private BracketedText() {}

    /** What lies between the commas, as written; null if the text is not enclosed in this kind of bracket. */
    static @Nullable List<String> items(String text, char opener) {
        String whole = text.trim();
        if (whole.isEmpty() || whole.charAt(0) != opener) {
            return null;
        }
        JsonText.requireRoomForTree(whole);
        String stops = "," + CLOSERS.charAt(OPENERS.indexOf(opener));
        List<String> items = new ArrayList<>();
        int end = 0;
        do {
            int start = end + 1;
            end = find(whole, start, stops);
            if (end < 0) {
                return null;
            }
            items.add(whole.substring(start, end).trim());
        } while (whole.charAt(end) == ',');
        if (end != whole.length() - 1) {
            return null;
        }
        return items.equals(List.of("")) ? List.of() : items;
    }

    /** Where the first of the characters is that nothing hides; -1 if there is none. */
    static int find(String text, int from, String stops) {
        Deque<Character> awaited = new ArrayDeque<>();
        for (int index = from; index < text.length(); index++) {
            char next = text.charAt(index);
            if (awaited.isEmpty() && stops.indexOf(next) >= 0) {
                return index;
            }
            if (escapesQuote(text, index)) {
                index++;
            } else if (isQuote(next)) {
                index = closingQuote(text, index);
            } else if (OPENERS.indexOf(next) >= 0) {
                awaited.push(CLOSERS.charAt(OPENERS.indexOf(next)));
            } else if (!awaited.isEmpty() && awaited.peek() == next) {
                awaited.pop();
            }
        }
        return -1;
    }

    /** An item without its quotes and escapes. Those inside inner brackets stay, for the next level to read. */
    static String unquoted(String item) {
        StringBuilder plain = new StringBuilder();
        for (int index = 0; index < item.length(); index++) {
            char next = item.charAt(index);
            if (escapesQuote(item, index)) {
                plain.append(item.charAt(++index));
            } else if (isQuote(next)) {
                int end = closingQuote(item, index);
                for (index++; index < end; index++) {
                    plain.append(item.charAt(item.charAt(index) == '\\' ? ++index : index));
                }
            } else if (OPENERS.indexOf(next) >= 0) {
                int end = Math.max(index, find(item, index + 1, String.valueOf(CLOSERS.charAt(OPENERS.indexOf(next)))));
                plain.append(item, index, end + 1);
                index = end;
            } else {
                plain.append(next);
            }
        }
        return plain.toString();
    }

    /** The text's length if the quote is never closed. */
    private static int closingQuote(String text, int opening) {
        int index = opening + 1;
        while (index < text.length() && text.charAt(index) != text.charAt(opening)) {
            index += text.charAt(index) == '\\' ? 2 : 1;
        }
        return Math.min(index, text.length());
    }

    private static boolean escapesQuote(String text, int index) {
        return text.charAt(index) == '\\' && index + 1 < text.length() && isQuote(text.charAt(index + 1));
    }

    private static boolean isQuote(char character) {
        return character == '\'' || character == '"';
    }
}
