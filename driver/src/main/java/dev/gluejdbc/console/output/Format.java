package dev.gluejdbc.console.output;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The ways to print a result. */
public enum Format {
    BOX,
    TABLE,
    LINE,
    CSV,
    JSON,
    JSONL,
    MARKDOWN;

    public static Optional<Format> named(String name) {
        return Stream.of(values())
                .filter(format -> format.name().equalsIgnoreCase(name))
                .findAny();
    }

    /** Whether the output must hold every row, and nothing but results. */
    public boolean isData() {
        return this != BOX && this != TABLE && this != LINE;
    }

    public void print(Rows rows, PrintWriter out, Screen screen) throws SQLException, IOException {
        switch (this) {
            case BOX -> BoxPrinter.print(rows, out, screen);
            case TABLE -> TablePrinter.print(rows, out);
            case LINE -> LinePrinter.print(rows, out);
            case CSV -> CsvPrinter.print(rows, out, screen.isTerminal());
            case JSON -> JsonPrinter.printArray(rows, out);
            case JSONL -> JsonPrinter.printLines(rows, out);
            case MARKDOWN -> MarkdownPrinter.print(rows, out);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
