package dev.gluejdbc.console.output;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A line for each value, whole, and a gap between rows. */
final class LinePrinter {
    private static final int MAX_LABEL_WIDTH = 40;

    private LinePrinter() {}

    static void print(Rows rows, PrintWriter out) throws SQLException, IOException {
        for (List<List<@Nullable String>> page = rows.nextPage(); !page.isEmpty(); page = rows.nextPage()) {
            for (List<@Nullable String> row : page) {
                printRow(rows.columns(), row, out);
                out.println();
            }
        }
        out.println("(" + rows.summary() + ")");
    }

    static void printRow(List<Column> columns, List<@Nullable String> row, PrintWriter out) {
        List<String> labels = columns.stream()
                .map(column -> Text.printable(column.label()).replace('\n', ' '))
                .toList();
        int width = Math.min(
                MAX_LABEL_WIDTH, labels.stream().mapToInt(Text::width).max().orElse(0));
        String nextLine = System.lineSeparator() + " ".repeat(width + " = ".length());
        for (int column = 0; column < labels.size(); column++) {
            String value = Text.printable(Objects.requireNonNullElse(row.get(column), "NULL"));
            out.println(Text.padded(labels.get(column), width, true) + " = " + value.replace("\n", nextLine));
        }
    }
}
