package dev.gluejdbc.console.output;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** A table in GitHub's Markdown, in which values show as the text that they are. */
final class MarkdownPrinter {
    /** An underscore inside a word is no markup, and names are full of them. */
    private static final Pattern MARKUP =
            Pattern.compile("[\\\\|`*\\[\\]<&~$]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");

    private MarkdownPrinter() {}

    static void print(Rows rows, PrintWriter out) throws SQLException, IOException {
        StringJoiner header = line();
        StringJoiner rule = line();
        for (Column column : rows.columns()) {
            header.add(escaped(column.label()));
            rule.add(column.isNumber() ? "--:" : "---");
        }
        boolean more = rows.next();
        out.print(header);
        out.print(rule);
        for (; more; more = rows.next()) {
            StringJoiner row = line();
            for (int column = 0; column < rows.columns().size(); column++) {
                row.add(escaped(Objects.requireNonNullElse(rows.text(column), "NULL")));
            }
            out.print(row);
        }
        // Or else what follows would be taken for more rows.
        out.print('\n');
    }

    private static StringJoiner line() {
        return new StringJoiner(" | ", "| ", " |\n");
    }

    private static String escaped(String value) {
        return Text.printable(MARKUP.matcher(value.replace("\r\n", "\n")).replaceAll("\\\\$0"))
                .replace("\n", "<br>");
    }
}
