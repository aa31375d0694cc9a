package dev.gluejdbc.formats.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.row.Destination;
import dev.gluejdbc.vector.FlatVector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Spreads an object over columns, or over a struct's members.
 *
 * <p>A file's objects mostly have their keys in one order. So each key remembers which followed it, and Jackson is asked
 * whether that one is next, which it answers by comparing bytes.
 */
final class ObjectReader implements ValueReader {
    /** Keys that are data, such as ids, never come again. */
    private static final int MAX_REMEMBERED_KEYS = 10_000;

    private static final int MAX_REMEMBERED_LENGTH = 200;

    private static final Pattern NUMBERED_KEY = Pattern.compile("_col([0-9]{1,9})");

    private final List<String> names;
    private final ValueReaders readers;
    private final JsonRules rules;
    private final boolean refusesUnknownKeys;
    private final FlatVector[] vectors;
    private final ValueReader[] members;
    private final List<Destination> destinations;
    private final Map<Integer, PlainMembers.Reader> plainReaders = new HashMap<>();
    private final Map<String, List<Integer>> membersByKey = new HashMap<>();
    private final Map<String, Key> remembered = new HashMap<>();

    /** Stands before an object's first key. */
    private final Key opening = new Key("", List.of());

    /** For each member, the number of the last object that had it. */
    private final long[] seenIn;

    private long objects;
    private int found;

    /** @param names of all the columns or members in order, wanted or not */
    ObjectReader(
            List<String> names,
            List<Destination> destinations,
            boolean refusesUnknownKeys,
            JsonRules rules,
            ValueReaders readers) {
        this.names = names;
        this.destinations = destinations;
        this.readers = readers;
        this.rules = rules;
        this.refusesUnknownKeys = refusesUnknownKeys;
        vectors = destinations.stream().map(Destination::vector).toArray(FlatVector[]::new);
        members = new ValueReader[vectors.length];
        seenIn = new long[vectors.length];
        for (int member = 0; member < members.length; member++) {
            Destination destination = destinations.get(member);
            List<Integer> sharing =
                    membersByKey.computeIfAbsent(rules.keyOf().apply(destination.name()), key -> new ArrayList<>());
            if (destination.used() != null) {
                members[member] = readers.of(destination);
                sharing.add(member);
            }
        }
    }

    @Override
    public void read(JsonParser parser, int row) throws IOException {
        start();
        readRest(parser, row);
    }

    void start() {
        objects++;
        found = 0;
    }

    /** Reads the object, of which some members may have been read plainly since the {@link #start}. */
    void readRest(JsonParser parser, int row) throws IOException {
        for (Key key = next(parser, opening); key != null; key = next(parser, key)) {
            parser.nextToken();
            for (int member : key.members) {
                see(member);
            }
            if (key.members.length == 0) {
                parser.skipChildren();
            } else if (key.members.length == 1) {
                members[key.members[0]].read(parser, row);
            } else {
                readers.readForEach(
                        parser,
                        Arrays.stream(key.members)
                                .mapToObj(member -> members[member])
                                .toList(),
                        row);
            }
        }
        finish(row);
    }

    private void see(int member) {
        if (seenIn[member] != objects) {
            seenIn[member] = objects;
            found++;
        }
    }

    /** The members that the object lacked are NULL. */
    void finish(int row) {
        for (int member = 0; found < vectors.length && member < vectors.length; member++) {
            if (seenIn[member] != objects) {
                vectors[member].setNull(row);
            }
        }
    }

    PlainMembers.Reader plainReader(String name) {
        List<String> known = knownSpellings(name);
        List<Integer> wanting = membersOf(known);
        if (wanting.size() > 1 || (known.isEmpty() && refusesUnknownKeys)) {
            return PlainMembers.Reader.DECLINING;
        }
        return wanting.isEmpty()
                ? PlainMembers.Reader.IGNORING
                : plainReaders.computeIfAbsent(wanting.get(0), this::plainReader);
    }

    private PlainMembers.Reader plainReader(int member) {
        PlainMembers.Reader values = readers.plain(destinations.get(member));
        return (data, start, end, row) -> {
            see(member);
            return values.read(data, start, end, row);
        };
    }

    /** Null at the object's end. */
    private @Nullable Key next(JsonParser parser, Key previous) throws IOException {
        Key expected = previous.following;
        if (expected == null) {
            parser.nextToken();
        } else if (parser.nextFieldName(expected.text)) {
            return expected;
        }
        if (parser.currentToken() != JsonToken.FIELD_NAME) {
            previous.following = null;
            return null;
        }
        String name = parser.currentName();
        Key key = remembered.get(name);
        if (key == null) {
            key = resolve(name);
            if (remembered.size() >= MAX_REMEMBERED_KEYS
                    || name.length() > MAX_REMEMBERED_LENGTH
                    || name.chars().anyMatch(unit -> Character.isSurrogate((char) unit))) {
                return key;
            }
            remembered.put(name, key);
        }
        previous.following = key;
        return key;
    }

    private Key resolve(String name) {
        List<String> known = knownSpellings(name);
        if (known.isEmpty() && refusesUnknownKeys) {
            throw new QueryException(
                    SqlState.INVALID_CAST,
                    "Key \"%s\" was not in the sample. %s".formatted(QueryException.abridged(name), rules.advice()));
        }
        return new Key(name, membersOf(known));
    }

    private List<String> knownSpellings(String name) {
        return rules.spellings().apply(unnumbered(name)).stream()
                .distinct()
                .filter(membersByKey::containsKey)
                .toList();
    }

    private List<Integer> membersOf(List<String> keys) {
        return keys.stream()
                .flatMap(key -> membersByKey.getOrDefault(key, List.of()).stream())
                .toList();
    }

    private String unnumbered(String key) {
        Matcher numbered = NUMBERED_KEY.matcher(key);
        int position = rules.has(JsonRules.Switch.NUMBERED_KEYS) && numbered.matches()
                ? Integer.parseInt(numbered.group(1))
                : names.size();
        return position < names.size() && !names.contains(key) ? names.get(position) : key;
    }

    /** A key as a file spells it, and the members that read it. */
    private static final class Key {
        final SerializedString text;
        final int[] members;

        @Nullable
        Key following;

        Key(String text, List<Integer> members) {
            this.text = new SerializedString(text);
            this.members = members.stream().mapToInt(Integer::intValue).toArray();
        }
    }
}
