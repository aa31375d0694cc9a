package dev.gluejdbc.function.regex;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Refuses a regular expression that is too large to compile. The library writes each counted repetition out, so a few
 * nested ones fill any heap, and it cannot be stopped meanwhile. What is malformed is left for the library to refuse.
 */
final class RegexSize {
    private static final int MAX_STEPS = 500_000;
    private static final int MAX_DEPTH = 1000;
    private static final int MAX_COUNT = 1000;

    private final String expression;
    /** For each open group, the steps before it. */
    private final Deque<Long> groups = new ArrayDeque<>();

    private int position;
    private long steps;
    /** The steps of what a repetition here would repeat. */
    private long lastSteps;

    private RegexSize(String expression) {
        this.expression = expression;
    }

    static void check(String expression) {
        RegexSize size = new RegexSize(expression);
        while (size.position < expression.length()) {
            size.readNext();
            if (size.steps > MAX_STEPS || size.groups.size() > MAX_DEPTH) {
                throw new QueryException(
                        SqlState.LIMIT_EXCEEDED,
                        "The regular expression '%s' is too large. It may nest %d deep, and have %d parts with its repetitions written out."
                                .formatted(QueryException.abridged(expression), MAX_DEPTH, MAX_STEPS));
            }
        }
    }

    private void readNext() {
        switch (expression.charAt(position++)) {
            case '(' -> openGroup();
            case ')' -> lastSteps = groups.isEmpty() ? 0 : ++steps - groups.pop();
            case '*', '+', '?' -> {
                steps++;
                lastSteps++;
            }
            case '{' -> readCount();
            case '[' -> readClass();
            case '\\' -> readEscape();
            default -> addPart();
        }
    }

    /** Flags, as in {@code (?i)}, are no group: a repetition after them applies to what came before. */
    private void openGroup() {
        int end = position;
        while (end < expression.length() && "?imsU-".indexOf(expression.charAt(end)) >= 0) {
            end++;
        }
        if (expression.startsWith("?", position) && expression.startsWith(")", end)) {
            position = end + 1;
        } else {
            groups.push(steps++);
        }
    }

    private void readCount() {
        int end = position;
        while (end < expression.length() && "0123456789,".indexOf(expression.charAt(end)) >= 0) {
            end++;
        }
        if (!expression.startsWith("}", end)) {
            addPart();
            return;
        }
        long most = 1;
        for (long number = 0; position < end; position++) {
            char digit = expression.charAt(position);
            number = digit == ',' ? 0 : Math.min(MAX_COUNT, 10 * number + digit - '0');
            most = Math.max(most, number);
        }
        position++;
        steps += lastSteps * (most - 1);
        lastSteps *= most;
    }

    /** A closing bracket that comes first is a member. */
    private void readClass() {
        position += expression.startsWith("^", position) ? 1 : 0;
        int first = position;
        while (position < expression.length() && (position == first || expression.charAt(position) != ']')) {
            position += Math.max(lengthOfNamedClass(), expression.charAt(position) == '\\' ? 2 : 1);
        }
        position++;
        addPart();
    }

    /** Of one such as {@code [:alpha:]}, or 0 if none starts here. */
    private int lengthOfNamedClass() {
        if (!expression.startsWith("[:", position)) {
            return 0;
        }
        int end = position + 2;
        while (end < expression.length()
                && (Character.isLetter(expression.charAt(end)) || expression.charAt(end) == '^')) {
            end++;
        }
        return expression.startsWith(":]", end) ? end + 2 - position : 0;
    }

    private void readEscape() {
        int start = position;
        if (expression.startsWith("Q", start)) {
            skipPast("\\E");
            // An empty quotation leaves a repetition to what came before it.
            if (!expression.startsWith("Q\\E", start)) {
                steps += position - start;
                addPart();
            }
            return;
        }
        if (expression.startsWith("x{", start)) {
            skipPast("}");
        } else {
            position++;
        }
        addPart();
    }

    private void skipPast(String end) {
        int found = expression.indexOf(end, position);
        position = found < 0 ? expression.length() : found + end.length();
    }

    private void addPart() {
        steps++;
        lastSteps = 1;
    }
}
