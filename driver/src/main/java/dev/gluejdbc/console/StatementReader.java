package dev.gluejdbc.console;

import dev.gluejdbc.grammar.ScriptSplitter;
import dev.gluejdbc.grammar.SqlParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Cuts text into statements as its lines arrive. */
final class StatementReader {
    private final BufferedReader lines;
    private final Consumer<Boolean> prompt;
    private final Deque<String> ready = new ArrayDeque<>();
    private int nextLine = 1;
    private int line;

    /** The prompt is told, before each line is read, whether that line continues a statement. */
    StatementReader(Reader text, Consumer<Boolean> prompt) {
        this.lines = new BufferedReader(text);
        this.prompt = prompt;
    }

    /** The next statement with the comments before it, or null at the end. The last one needs no semicolon. */
    @Nullable
    String next() throws IOException {
        while (!ready.isEmpty() || readMore()) {
            String piece = ready.remove();
            String statement = piece.stripLeading();
            line = nextLine + lineBreaks(piece) - lineBreaks(statement);
            nextLine += lineBreaks(piece);
            if (!statement.isEmpty()) {
                return statement;
            }
        }
        return null;
    }

    /** The line on which the statement that was last returned starts. */
    int line() {
        return line;
    }

    private boolean readMore() throws IOException {
        StringBuilder text = new StringBuilder();
        boolean continued = false;
        while (true) {
            prompt.accept(continued);
            String added = readLine();
            text.append(added);
            continued |= !added.isBlank();
            if (added.isEmpty() || (mayEndStatement(added) && SqlParser.endsStatement(text.toString()))) {
                ready.addAll(ScriptSplitter.split(text.toString()));
                return !text.isEmpty();
            }
        }
    }

    /** With its line break, which inside a string is part of the value. Empty at the end. */
    private String readLine() throws IOException {
        StringBuilder read = new StringBuilder();
        for (int next = lines.read(); next >= 0; next = lines.read()) {
            read.append((char) next);
            if (next == '\n') {
                break;
            }
        }
        return read.toString();
    }

    /** Spares lexing a long statement again for each of its lines. */
    private static boolean mayEndStatement(String line) {
        int semicolon = line.lastIndexOf(';');
        String rest = line.substring(semicolon + 1).strip();
        return semicolon >= 0 && (rest.isEmpty() || rest.startsWith("--"));
    }

    private static int lineBreaks(String text) {
        return (int) text.chars().filter(character -> character == '\n').count();
    }
}
