package dev.gluejdbc.formats.json;

import dev.gluejdbc.formats.cell.ByteSearch;
import dev.gluejdbc.formats.cell.Utf8;
import dev.gluejdbc.vector.Hashing;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the start of a line's object straight from its bytes, which takes Jackson several times as long.
 *
 * <pre>{"id":7,"note":"x","tags":["a"],"n":1}  =>  id and note are read, and Jackson is left {"tags":["a"],"n":1}</pre>
 *
 * <p>It goes only as far as the members are plainly sound: a number, a word or a string without escapes that fits its
 * column, and then a comma. So every complaint is still Jackson's or a {@link ValueReader}'s to make.
 */
final class PlainMembers {
    /** How far past the given end it may look, since it reads a word at a time. */
    static final int SLACK = 8 * Long.BYTES;

    private static final int UNSOUND = Integer.MAX_VALUE;
    private static final int SLOT_BITS = 10;
    private static final int MAX_MEMBERS = 512;
    private static final int MAX_KEY_BYTES = 200;

    private static final long QUOTES = ByteSearch.repeated((byte) '"');
    private static final long BACKSLASHES = ByteSearch.repeated((byte) '\\');
    private static final long ZEROS = ByteSearch.repeated((byte) '0');
    private static final long PAST_NINE = ByteSearch.repeated((byte) (0x80 - 10));
    private static final long CONTROL_MASK = ByteSearch.repeated((byte) 0xE0);

    private final Function<String, Reader> readers;

    /** The keys last seen, by their hash. */
    private final @Nullable Key[] keys = new Key[1 << SLOT_BITS];

    /** The key that a line's first member had last time, and so on for the others. */
    private final @Nullable Key[] expected = new Key[MAX_MEMBERS];

    /** Takes the values of one key. */
    @FunctionalInterface
    interface Reader {
        Reader IGNORING = (data, start, end, row) -> true;
        Reader DECLINING = (data, start, end, row) -> false;

        /** Returns false to leave the member to Jackson. A string comes with its quotes. */
        boolean read(byte[] data, int start, int end, int row);
    }

    /** @param readers gives the reader for a key */
    PlainMembers(Function<String, Reader> readers) {
        this.readers = readers;
    }

    /**
     * Reads members from the one at {@code start} on, and returns where the first unread one or the closing brace is. That is
     * no further than {@code end}.
     */
    int read(byte[] data, int start, int end, int row) {
        int member = start;
        for (int index = 0; index < MAX_MEMBERS && member < end && data[member] != '}'; index++) {
            int keyStart = afterSpace(data, member);
            Key key = expected[index];
            if (key == null || !key.isAt(data, keyStart, end)) {
                key = find(data, keyStart, end);
                if (key == null) {
                    break;
                }
                expected[index] = key;
            }
            int value = afterSpace(data, keyStart + key.length);
            int next = afterValue(data, value, end);
            if (next >= end
                    || (data[next] != ',' && data[next] != '}')
                    || (key.reader != Reader.IGNORING && !key.reader.read(data, value, next, row))) {
                break;
            }
            member = data[next] == ',' ? next + 1 : next;
        }
        return member;
    }

    /** Null unless a plain key and its colon start here. */
    private @Nullable Key find(byte[] data, int start, int end) {
        int colon = afterString(data, start, Math.min(end, start + MAX_KEY_BYTES));
        if (colon >= end || data[colon] != ':') {
            return null;
        }
        int slot = (int) (Hashing.of(data, start, colon - start) >>> (Long.SIZE - SLOT_BITS));
        Key key = keys[slot];
        if (key == null || !key.isAt(data, start, end)) {
            key = new Key(data, start, colon + 1, readers.apply(Utf8.decode(data, start + 1, colon - 1)));
            keys[slot] = key;
        }
        return key;
    }

    /** Python puts one after each comma and colon. */
    private static int afterSpace(byte[] data, int at) {
        return data[at] == ' ' ? at + 1 : at;
    }

    private static int afterValue(byte[] data, int start, int end) {
        return switch (data[start]) {
            case '"' -> afterString(data, start, end);
            case 'n' -> afterWord("null", data, start);
            case 't' -> afterWord("true", data, start);
            case 'f' -> afterWord("false", data, start);
            default -> afterNumber(data, start);
        };
    }

    private static int afterWord(String word, byte[] data, int start) {
        for (int index = 1; index < word.length(); index++) {
            if (data[start + index] != word.charAt(index)) {
                return UNSOUND;
            }
        }
        return start + word.length();
    }

    private static int afterNumber(byte[] data, int start) {
        int first = data[start] == '-' ? start + 1 : start;
        int point = afterDigits(data, first);
        if (point == first || (data[first] == '0' && point > first + 1)) {
            return UNSOUND;
        }
        if (data[point] != '.') {
            return point;
        }
        int after = afterDigits(data, point + 1);
        return after > point + 1 ? after : UNSOUND;
    }

    /** It passes at most 24, which is enough for any long or double. */
    private static int afterDigits(byte[] data, int start) {
        int at = start;
        for (int words = 0; words < 3; words++, at += Long.BYTES) {
            long values = ByteSearch.word(data, at) ^ ZEROS;
            long others = ((values + PAST_NINE) | values) & ByteSearch.HIGH_BITS;
            if (others != 0) {
                return at + ByteSearch.first(others);
            }
        }
        return at;
    }

    private static int afterString(byte[] data, int start, int end) {
        long seen = 0;
        for (int at = start + 1; data[start] == '"' && at < end; at += Long.BYTES) {
            long word = ByteSearch.word(data, at);
            long found = ByteSearch.matches(word, QUOTES)
                    | ByteSearch.matches(word, BACKSLASHES)
                    | ByteSearch.matches(word & CONTROL_MASK, 0);
            seen |= word;
            if (found != 0) {
                int close = at + ByteSearch.first(found);
                return data[close] == '"' && ((seen & ByteSearch.HIGH_BITS) == 0 || Utf8.isValid(data, start, close))
                        ? close + 1
                        : UNSOUND;
            }
        }
        return UNSOUND;
    }

    /** A key with its quotes and its colon, as words. */
    private static final class Key {
        final int length;
        final Reader reader;
        private final long[] words;
        private final long lastMask;

        Key(byte[] data, int start, int end, Reader reader) {
            this.reader = reader;
            length = end - start;
            words = new long[(length + Long.BYTES - 1) / Long.BYTES];
            Arrays.setAll(words, index -> ByteSearch.word(data, start + index * Long.BYTES));
            lastMask = -1L >>> (Byte.SIZE * (words.length * Long.BYTES - length));
        }

        boolean isAt(byte[] data, int start, int end) {
            if (length > end - start) {
                return false;
            }
            int last = words.length - 1;
            long differences = (ByteSearch.word(data, start + last * Long.BYTES) ^ words[last]) & lastMask;
            for (int index = 0; index < last; index++) {
                differences |= ByteSearch.word(data, start + index * Long.BYTES) ^ words[index];
            }
            return differences == 0;
        }
    }
}
