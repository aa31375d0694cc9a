package dev.gluejdbc.console;

import dev.gluejdbc.console.output.Screen;
import dev.gluejdbc.console.output.Text;
import dev.gluejdbc.console.script.Step;
import dev.gluejdbc.grammar.Redaction;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says what went wrong, and where in the script. */
final class ErrorReport {
    /** As the driver's messages give a place in the statement. */
    private static final Pattern POSITION =
            Pattern.compile("(?<=\\(|^Syntax error at )line ([1-9]\\d{0,8}), column ([1-9]\\d{0,8})(?=[):])");

    /** Starts a message whose position is in the text of a view. */
    private static final String IN_VIEW = "In view ";

    private static final int CONTEXT_CHARACTERS = 34;

    private ErrorReport() {}

    static String of(Exception failure) {
        return label(failure) + " " + Text.printable(String.valueOf(failure.getMessage()));
    }

    static List<String> of(Exception failure, Step step, Script script, Screen screen) {
        String message = String.valueOf(failure.getMessage());
        List<String> lines = new ArrayList<>();
        Matcher position = POSITION.matcher(message);
        if (!step.isCommand() && !message.startsWith(IN_VIEW) && position.find()) {
            int line = Integer.parseInt(position.group(1)) - 1;
            int column = Integer.parseInt(position.group(2)) - 1;
            message = position.replaceFirst(
                    "line " + (step.line() + line) + ", column " + (1 + column + (line == 0 ? step.indent() : 0)));
            String[] source = step.text().split("\r?\n", -1);
            if (line < source.length && !Redaction.mayHoldSecret(step.text())) {
                lines.addAll(excerpt("LINE " + (step.line() + line) + ": ", source[line], column));
            }
        }
        lines.add(0, screen.red(label(failure)) + " " + Text.printable(message));
        if (script.origin() == Script.Origin.STREAM || (script.origin() == Script.Origin.ARGUMENT && step.line() > 1)) {
            lines.add("In the statement that starts on line " + step.line()
                    + script.file().map(file -> " of " + file).orElse("") + ".");
        }
        return lines;
    }

    private static String label(Exception failure) {
        return failure instanceof SQLException sql ? "Error " + sql.getSQLState() + ":" : "Error:";
    }

    /** The line around the column, and a caret below it. */
    private static List<String> excerpt(String label, String line, int column) {
        int[] characters = line.replace('\t', ' ').codePoints().toArray();
        int at = Math.min(column, characters.length);
        int from = Math.max(0, at - CONTEXT_CHARACTERS);
        int to = Math.min(characters.length, from + 2 * CONTEXT_CHARACTERS);
        String before = label + (from > 0 ? "..." : "") + Text.printable(new String(characters, from, at - from));
        String after = Text.printable(new String(characters, at, to - at)) + (to < characters.length ? "..." : "");
        return List.of(before + after, " ".repeat(Text.width(before)) + "^");
    }
}
