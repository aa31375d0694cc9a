package dev.gluejdbc.function.json;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.function.cast.JsonScanner;
import dev.gluejdbc.function.cast.TextCursor;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.function.loop.Slice;
import dev.gluejdbc.memory.WorkingMemory;
import dev.gluejdbc.type.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The way to some values inside a document: {@code $.a[0]."b c"[#-1][*].*..d}, the pointer {@code /a/0}, or one bare key. */
record JsonPath(List<Step> steps) {
    private static final int MAX_INDEX_DIGITS = 18;

    static final Pattern POINTER_INDEX = Pattern.compile("0|[1-9][0-9]{0,17}");

    sealed interface Step {}

    /** Leads to one child, if there is one. */
    sealed interface Single extends Step {
        /** The child's place among the value's children: -1 if there can be none, and their number if it could be added. */
        int placeIn(Json value);

        /** What a member that is added by this step is called. */
        default String name() {
            return "";
        }
    }

    record Key(String name) implements Single {
        @Override
        public int placeIn(Json value) {
            if (!(value instanceof Json.Members object)) {
                return -1;
            }
            int place = 0;
            while (place < object.members().size()
                    && !object.members().get(place).name().equals(name)) {
                place++;
            }
            return place;
        }
    }

    /** From 0, or from the end if negative. */
    record Index(long index) implements Single {
        @Override
        public int placeIn(Json value) {
            if (!(value instanceof Json.Array array)) {
                return -1;
            }
            long place = index < 0 ? array.elements().size() + index : index;
            return place >= 0 && place <= array.elements().size() ? (int) place : -1;
        }
    }

    /** Just past an array's last element. */
    record End() implements Single {
        @Override
        public int placeIn(Json value) {
            return value instanceof Json.Array array ? array.elements().size() : -1;
        }
    }

    /** A pointer's step, which is a key or an index according to what it meets. */
    record Token(String name) implements Single {
        @Override
        public int placeIn(Json value) {
            if (!(value instanceof Json.Array)) {
                return new Key(name).placeIn(value);
            }
            if (name.equals("-")) {
                return new End().placeIn(value);
            }
            return POINTER_INDEX.matcher(name).matches() ? new Index(Long.parseLong(name)).placeIn(value) : -1;
        }
    }

    enum Wildcard implements Step {
        ELEMENTS,
        MEMBERS,
        CHILDREN,
        /** The value itself and all within it, level by level. */
        DESCENDANTS;

        void collect(Json value, List<Json> found) {
            if (this == DESCENDANTS) {
                found.add(value);
                for (int next = found.size() - 1; next < found.size(); next++) {
                    found.addAll(found.get(next).children());
                }
            } else if (this == CHILDREN || (this == ELEMENTS) == (value instanceof Json.Array)) {
                found.addAll(value.children());
            }
        }
    }

    static JsonPath parse(String text) {
        if (text.startsWith("$")) {
            return dotted(text);
        }
        if (text.startsWith("/")) {
            return new JsonPath(Stream.of(text.substring(1).split("/", -1))
                    .<Step>map(token -> new Token(token.replace("~1", "/").replace("~0", "~")))
                    .toList());
        }
        return new JsonPath(text.isEmpty() ? List.of() : List.of(keyOrAll(text)));
    }

    /** For where a wildcard cannot be. {@code reason} ends the sentence that says so. */
    static JsonPath single(String text, String reason) {
        JsonPath path = parse(text);
        if (path.hasWildcard()) {
            throw Failures.invalid(
                    "The JSON path '%s' has a wildcard, %s.".formatted(QueryException.abridged(text), reason));
        }
        return path;
    }

    boolean hasWildcard() {
        return steps.stream().anyMatch(Wildcard.class::isInstance);
    }

    /** The keys that it starts with. Nothing beside them needs to be read. */
    List<String> leadingKeys() {
        return steps.stream()
                .takeWhile(Key.class::isInstance)
                .map(step -> ((Key) step).name())
                .toList();
    }

    /** Null if a step needs more than one pass: a wildcard, or an index from the end. */
    @Nullable
    List<JsonScanner.Step> forScanner() {
        List<JsonScanner.Step> forward = new ArrayList<>();
        for (Step step : steps) {
            if (step instanceof Key key) {
                forward.add(new JsonScanner.Step(Slice.of(key.name()), -1));
            } else if (step instanceof Index index && index.index() >= 0) {
                forward.add(new JsonScanner.Step(null, index.index()));
            } else if (step instanceof Token token) {
                boolean isIndex = POINTER_INDEX.matcher(token.name()).matches();
                forward.add(new JsonScanner.Step(Slice.of(token.name()), isIndex ? Long.parseLong(token.name()) : -1));
            } else {
                return null;
            }
        }
        return forward;
    }

    List<Json> find(Json document) {
        List<Json> found = List.of(document);
        for (Step step : steps) {
            List<Json> next = new ArrayList<>();
            for (Json value : found) {
                if (step instanceof Wildcard wildcard) {
                    wildcard.collect(value, next);
                    WorkingMemory.requireRoomForObjects(next.size());
                    continue;
                }
                int place = ((Single) step).placeIn(value);
                List<Json> children = value.children();
                if (place >= 0 && place < children.size()) {
                    next.add(children.get(place));
                }
            }
            found = next;
        }
        return found;
    }

    private static Step keyOrAll(String name) {
        return name.equals("*") ? Wildcard.MEMBERS : new Key(name);
    }

    private static JsonPath dotted(String text) {
        TextCursor cursor = new TextCursor(text.substring(1));
        List<Step> steps = new ArrayList<>();
        while (!cursor.atEnd()) {
            Step step;
            if (cursor.accept(".**") || cursor.accept("..*")) {
                steps.add(Wildcard.DESCENDANTS);
                if (!cursor.atEnd()) {
                    continue;
                }
                step = Wildcard.CHILDREN;
            } else if (cursor.accept("..")) {
                steps.add(Wildcard.DESCENDANTS);
                step = cursor.accept('[') ? element(cursor) : member(cursor);
            } else {
                step = cursor.accept('.') ? member(cursor) : cursor.accept('[') ? element(cursor) : null;
            }
            if (step == null) {
                throw Failures.invalid("'%s' is not a JSON path. Write it like '$.a[0].\"b c\"[#-1][*]'."
                        .formatted(QueryException.abridged(text)));
            }
            steps.add(step);
        }
        return new JsonPath(steps);
    }

    private static @Nullable Step member(TextCursor cursor) {
        if (cursor.accept('*')) {
            return Wildcard.MEMBERS;
        }
        if (!cursor.accept('"')) {
            String name = cursor.take(next -> next != '.' && next != '[');
            return name.isEmpty() ? null : new Key(name);
        }
        StringBuilder name = new StringBuilder();
        while (!cursor.accept('"')) {
            if (cursor.atEnd()) {
                return null;
            }
            name.append(cursor.accept("\\\"") ? '"' : cursor.accept("\\\\") ? '\\' : cursor.next());
        }
        return name.isEmpty() ? null : keyOrAll(name.toString());
    }

    private static @Nullable Step element(TextCursor cursor) {
        if (cursor.accept("*]")) {
            return Wildcard.ELEMENTS;
        }
        if (cursor.accept("#]")) {
            return new End();
        }
        boolean fromEnd = cursor.accept("#-") || cursor.accept('-');
        long index = cursor.number(MAX_INDEX_DIGITS);
        return index >= 0 && cursor.accept(']') ? new Index(fromEnd ? -index : index) : null;
    }
}
