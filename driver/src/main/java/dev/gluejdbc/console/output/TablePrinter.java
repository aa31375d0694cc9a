package dev.gluejdbc.console.output;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A plain table in which every value is whole. */
final class TablePrinter {
    /** Beyond this a value overflows its column, or else one long value would pad every row to its length. */
    private static final int MAX_WIDTH = 200;

    private final PrintWriter out;
    private final List<Column> columns;
    private final int[] widths;

    private TablePrinter(PrintWriter out, List<Column> columns) {
        this.out = out;
        this.columns = columns;
        this.widths = new int[columns.size()];
    }

    static void print(Rows rows, PrintWriter out) throws SQLException, IOException {
        new TablePrinter(out, rows.columns()).printAll(rows);
    }

    private void printAll(Rows rows) throws SQLException, IOException {
        List<List<String>> header = new ArrayList<>();
        columns.forEach(column -> header.add(measure(header.size(), column.label())));
        List<List<List<String>>> page = readPage(rows);
        printRow(header);
        out.println(
                Arrays.stream(widths).mapToObj(width -> "-".repeat(width + 2)).collect(Collectors.joining("+")));
        while (!page.isEmpty()) {
            page.forEach(this::printRow);
            page = readPage(rows);
        }
        out.println("(" + rows.summary() + ")");
    }

    /** Rows of cells of lines. */
    private List<List<List<String>>> readPage(Rows rows) throws SQLException, IOException {
        List<List<List<String>>> page = new ArrayList<>();
        for (List<@Nullable String> values : rows.nextPage()) {
            List<List<String>> row = new ArrayList<>();
            for (int column = 0; column < widths.length; column++) {
                row.add(measure(column, Objects.requireNonNullElse(values.get(column), "NULL")));
            }
            page.add(row);
        }
        return page;
    }

    /** Cuts a value into printable lines, and widens its column to hold them. */
    private List<String> measure(int column, String value) {
        List<String> lines = Text.printable(value).lines().toList();
        for (String line : lines) {
            widths[column] = Math.max(widths[column], Math.min(MAX_WIDTH, Text.width(line)));
        }
        return lines;
    }

    private void printRow(List<List<String>> cells) {
        int height = cells.stream().mapToInt(List::size).reduce(1, Math::max);
        for (int line = 0; line < height; line++) {
            StringBuilder text = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String part =
                        line < cells.get(column).size() ? cells.get(column).get(line) : "";
                text.append(column == 0 ? " " : " | ")
                        .append(Text.padded(
                                part, widths[column], columns.get(column).isNumber()));
            }
            out.println(text.toString().stripTrailing());
        }
    }
}
