package dev.gluejdbc.console.output;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** RFC 4180 with a header and line feeds. NULL is an empty field, and the empty string a quoted one. */
final class CsvPrinter {
    private CsvPrinter() {}

    static void print(Rows rows, PrintWriter out, boolean atTerminal) throws SQLException, IOException {
        StringBuilder line = new StringBuilder();
        rows.columns().forEach(column -> addField(column.label(), line));
        // After the first row has been asked for, so that a query that fails at once prints nothing.
        boolean more = rows.next();
        endLine(line, out, atTerminal);
        for (; more; more = rows.next()) {
            for (int column = 0; column < rows.columns().size(); column++) {
                addField(rows.text(column), line);
            }
            endLine(line, out, atTerminal);
        }
    }

    private static void addField(@Nullable String value, StringBuilder line) {
        if (value != null) {
            line.append(needsQuotes(value) ? '"' + value.replace("\"", "\"\"") + '"' : value);
        }
        line.append(',');
    }

    private static void endLine(StringBuilder line, PrintWriter out, boolean atTerminal) {
        line.setCharAt(line.length() - 1, '\n');
        out.write(atTerminal ? Text.printable(line.toString()) : line.toString());
        line.setLength(0);
    }

    /** Many readers trim the blanks around a field that has no quotes. */
    private static boolean needsQuotes(String value) {
        for (int at = 0; at < value.length(); at++) {
            char character = value.charAt(at);
            if (character == ',' || character == '"' || character == '\n' || character == '\r') {
                return true;
            }
        }
        return value.isEmpty() || value.charAt(0) <= ' ' || value.charAt(value.length() - 1) <= ' ';
    }
}
