package dev.gluejdbc.function.text;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.memory.WorkingMemory;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.Items;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A regular expression in RE2's syntax, which takes linear time, with DuckDB's option letters. */
final class Regex {
    static final int MAX_GROUP = 9;

    /** A replacement is built on the heap, before the memory limit sees it. */
    private static final int MAX_RESULT_LENGTH = 100_000_000;

    private static final int MAX_UNWATCHED_STEPS = 20_000_000;

    /** What the objects of a group's value take, as characters. */
    private static final int GROUP_OVERHEAD = 8;

    private final Pattern pattern;
    private final String options;

    /** The {@code ownOptions} are those that only the calling function takes. */
    Regex(String expression, String options, String ownOptions) {
        int flags = 0;
        for (int index = 0; index < options.length(); index++) {
            char option = options.charAt(index);
            switch (option) {
                case 'c' -> flags &= ~Pattern.CASE_INSENSITIVE;
                case 'i' -> flags |= Pattern.CASE_INSENSITIVE;
                case 'm', 'n', 'p' -> flags &= ~Pattern.DOTALL;
                case 's' -> flags |= Pattern.DOTALL;
                default -> {
                    if (("l \t\n" + ownOptions).indexOf(option) < 0) {
                        throw Failures.invalid("'%c' is not an option of this function. Its options are cilmnps%s."
                                .formatted(option, ownOptions));
                    }
                }
            }
        }
        String source = options.contains("l") ? Pattern.quote(expression) : expression;
        RegexSize.check(source);
        try {
            pattern = Pattern.compile(source, flags);
        } catch (PatternSyntaxException invalid) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT,
                    "'%s' is not a regular expression: %s.".formatted(expression, invalid.getDescription()),
                    invalid);
        }
        this.options = options;
    }

    boolean occursIn(String text) {
        return matcher(text).find();
    }

    boolean matches(String text) {
        return matcher(text).matches();
    }

    String extract(String text, int group) {
        Matcher matcher = matcher(text);
        if (group > matcher.groupCount() || !matcher.find()) {
            return options.contains("k") ? text : "";
        }
        return Objects.requireNonNullElse(matcher.group(group), "");
    }

    /** The first so many groups of the first match, with '' for those that took no part. */
    Items groups(String text, int count) {
        Matcher matcher = matcher(text);
        boolean found = matcher.find();
        if (found) {
            WorkingMemory.requireRoomForText(sizeOfGroups(matcher, count));
        }
        return new Items(IntStream.rangeClosed(1, count)
                .<@Nullable Object>mapToObj(
                        group -> Bytes.of(found ? Objects.requireNonNullElse(matcher.group(group), "") : ""))
                .toList());
    }

    /** The first so many groups of each match, with NULL for those that took no part. */
    Items allGroups(String text, int count) {
        long[] size = {0};
        return findAll(text, match -> {
            size[0] += sizeOfGroups(match, count);
            WorkingMemory.requireRoomForText(size[0]);
            return new Items(IntStream.rangeClosed(1, count)
                    .<@Nullable Object>mapToObj(group -> boxedGroup(match, group))
                    .toList());
        });
    }

    /** In characters. Groups within each other repeat the text, so they can be far longer than it. */
    private static long sizeOfGroups(Matcher match, int count) {
        long size = 0;
        for (int group = 1; group <= count; group++) {
            size += GROUP_OVERHEAD + match.end(group) - match.start(group);
        }
        return size;
    }

    static @Nullable Object boxedGroup(Matcher match, int group) {
        String text = match.group(group);
        return text == null ? null : Bytes.of(text);
    }

    /** What is made of each match. */
    Items findAll(String text, Function<Matcher, @Nullable Object> result) {
        Matcher matcher = matcher(text);
        List<@Nullable Object> results = new ArrayList<>();
        int from = 0;
        while (from <= text.length() && matcher.find(from)) {
            results.add(result.apply(matcher));
            WorkingMemory.requireRoomForObjects(results.size());
            from = matcher.end() > matcher.start() ? matcher.end() : afterCharacter(text, matcher.end());
        }
        return new Items(results);
    }

    /** An empty match at the start of a field ends it after one character. */
    Items split(String text) {
        Matcher matcher = matcher(text);
        List<@Nullable Object> fields = new ArrayList<>();
        int from = 0;
        while (from < text.length() && matcher.find(from)) {
            boolean stuck = matcher.end() == from;
            int end = stuck ? afterCharacter(text, from) : matcher.start();
            if (stuck && end == text.length()) {
                break;
            }
            fields.add(Bytes.of(text.substring(from, end)));
            WorkingMemory.requireRoomForObjects(fields.size());
            from = Math.max(end, matcher.end());
        }
        fields.add(Bytes.of(text.substring(from)));
        return new Items(fields);
    }

    /** Searching for all matches can take a step for each instruction and each pair of positions. Only a String is searched fast for a prefix. */
    private Matcher matcher(String text) {
        boolean isQuick = (double) text.length() * text.length() * pattern.programSize() < MAX_UNWATCHED_STEPS;
        return pattern.matcher(isQuick ? text : new StoppableText(text));
    }

    void requireGroups(long count) {
        if (count > pattern.groupCount()) {
            throw Failures.invalid("The pattern '%s' has no group %d.".formatted(pattern.pattern(), count));
        }
    }

    private static int afterCharacter(String text, int position) {
        return position + (position < text.length() ? Character.charCount(text.codePointAt(position)) : 1);
    }

    String replace(String text, String replacement) {
        checkReplacement(replacement);
        Matcher matcher = matcher(text);
        StringBuilder result = new StringBuilder();
        int copied = 0;
        int from = 0;
        boolean replaced = false;
        while (from <= text.length() && (!replaced || options.contains("g")) && matcher.find(from)) {
            boolean empty = matcher.start() == matcher.end();
            // An empty match right after another match does not count.
            if (!(empty && replaced && matcher.start() == copied)) {
                expand(replacement, matcher, result.append(text, copied, matcher.start()));
                copied = matcher.end();
                replaced = true;
            }
            from = empty ? afterCharacter(text, matcher.end()) : matcher.end();
        }
        return result.append(text, copied, text.length()).toString();
    }

    void checkReplacement(String replacement) {
        for (int slash = replacement.indexOf('\\'); slash >= 0; slash = replacement.indexOf('\\', slash + 2)) {
            char next = slash + 1 < replacement.length() ? replacement.charAt(slash + 1) : 0;
            if (next != '\\' && (next < '0' || next > '0' + Math.min(MAX_GROUP, pattern.groupCount()))) {
                throw Failures.invalid(
                        "In the replacement '%s', a backslash must precede another or the number of a group."
                                .formatted(replacement));
            }
        }
    }

    private static void expand(String replacement, Matcher match, StringBuilder result) {
        int copied = 0;
        for (int slash = replacement.indexOf('\\'); slash >= 0; slash = replacement.indexOf('\\', copied)) {
            char next = replacement.charAt(slash + 1);
            result.append(replacement, copied, slash)
                    .append(next == '\\' ? "\\" : Objects.requireNonNullElse(match.group(next - '0'), ""));
            copied = slash + 2;
            requireRoom(result);
        }
        requireRoom(result.append(replacement, copied, replacement.length()));
    }

    private static void requireRoom(StringBuilder result) {
        if (result.length() > MAX_RESULT_LENGTH) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED,
                    "The result of regexp_replace has more than " + MAX_RESULT_LENGTH + " characters.");
        }
        WorkingMemory.requireRoomForText(result.length());
    }
}
