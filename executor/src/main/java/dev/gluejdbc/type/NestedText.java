package dev.gluejdbc.type;

import dev.gluejdbc.memory.WorkingMemory;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Lists, maps and structs as text. A value inside one is quoted only where it could be misread. */
final class NestedText {
    private static final String PUNCTUATION = "\"'(),:=[]{}\\";
    private static final String SPACES = " \t\n\u000B\f\r";

    private NestedText() {}

    /** With loops and not streams, since it runs on the caller's stack, which may be small. */
    static String format(Type type, List<@Nullable Object> values, ZoneId zone) {
        StructType struct = type instanceof StructType members ? members : null;
        boolean isTuple = struct != null && struct.isUnnamed();
        StringJoiner text = isTuple
                ? new StringJoiner(", ", "(", values.size() == 1 ? ",)" : ")")
                : joiner(type instanceof ListType);
        for (int index = 0; index < values.size(); index++) {
            Object value = values.get(index);
            if (struct != null) {
                StructType.Member member = struct.members().get(index);
                add(text, (isTuple ? "" : quoted(member.name()) + ": ") + inner(member.type(), value, zone));
            } else if (type instanceof MapType map) {
                add(text, entry(map, (Items) Objects.requireNonNull(value), zone));
            } else {
                add(text, inner(((ListType) type).element(), value, zone));
            }
        }
        return text.toString();
    }

    /**
     * A VARIANT shows as the list, struct or plain value that it holds. It may nest five times as deep as a type, so its
     * levels are not kept on the stack.
     */
    static String variant(Variant value, ZoneId zone) {
        StringBuilder text = new StringBuilder();
        Deque<Level> open = new ArrayDeque<>();
        begin(value, false, zone, text, open);
        while (!open.isEmpty()) {
            Level level = open.getFirst();
            if (level.values.hasNext()) {
                text.append(level.values.nextIndex() > 0 ? ", " : "");
                if (level.names != null) {
                    text.append(quoted(level.names.next())).append(": ");
                }
                begin(level.values.next(), level.quotes, zone, text, open);
            } else {
                text.append(open.pop().names == null ? ']' : '}');
            }
            WorkingMemory.requireRoomForText(text.length());
        }
        return text.toString();
    }

    /** An array, or with names an object, whose text has been begun. */
    private record Level(
            ListIterator<Variant> values, @Nullable Iterator<String> names, boolean quotes) {}

    /** As in DuckDB, an array of several types quotes nothing. */
    private static void begin(Variant value, boolean quotes, ZoneId zone, StringBuilder text, Deque<Level> open) {
        if (value instanceof Variant.Array array) {
            long types = array.elements().stream()
                    .map(element -> element instanceof Variant.Scalar scalar ? scalar.type() : SimpleType.VARIANT)
                    .distinct()
                    .count();
            text.append('[');
            open.push(new Level(array.elements().listIterator(), null, types == 1));
        } else if (value instanceof Variant.Members object) {
            text.append('{');
            open.push(new Level(
                    object.children().listIterator(), object.byName().keySet().iterator(), true));
        } else if (value instanceof Variant.Scalar scalar) {
            text.append(
                    quotes
                            ? inner(scalar.type(), scalar.value(), zone)
                            : ValueText.format(scalar.type(), scalar.value(), zone));
        } else {
            text.append("NULL");
        }
    }

    private static String entry(MapType map, Items entry, ZoneId zone) {
        return inner(map.key(), entry.values().get(0), zone) + "="
                + inner(map.value(), entry.values().get(1), zone);
    }

    private static String inner(Type type, @Nullable Object value, ZoneId zone) {
        if (value == null) {
            return "NULL";
        }
        String text = ValueText.format(type, value, zone);
        return type.isNested() || type == SimpleType.VARIANT ? text : quotedIfUnclear(text);
    }

    private static String quotedIfUnclear(String text) {
        boolean unclear = text.isEmpty()
                || text.equalsIgnoreCase("null")
                || SPACES.indexOf(text.charAt(0)) >= 0
                || SPACES.indexOf(text.charAt(text.length() - 1)) >= 0
                || text.chars().anyMatch(character -> PUNCTUATION.indexOf(character) >= 0);
        return unclear ? quoted(text) : text;
    }

    private static String quoted(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    private static StringJoiner joiner(boolean isList) {
        return isList ? new StringJoiner(", ", "[", "]") : new StringJoiner(", ", "{", "}");
    }

    private static void add(StringJoiner text, String part) {
        WorkingMemory.requireRoomForText(text.add(part).length());
    }
}
