package dev.gluejdbc.console.output;

import dev.gluejdbc.console.output.BoxLayout.Slot;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table that fits the screen. Its last line owns up to whatever it has left out. */
final class BoxPrinter {
    private static final int MAX_LINES = 4;
    private static final int MAX_LINES_OF_ONLY_ROW = 200;

    /** More than those lines can show, so the rest of a value need not be measured. */
    private static final int MAX_CHARACTERS = 100_000;

    private static final List<String> PLAN_LABELS = List.of("explain_key", "explain_value");

    private final Rows rows;
    private final List<Column> columns;
    private final PrintWriter out;
    private final Screen screen;
    private final int screenWidth;
    private final int[] valueWidths;
    private List<Slot> slots = List.of();
    private boolean valuesCut;

    private BoxPrinter(Rows rows, PrintWriter out, Screen screen) {
        this.rows = rows;
        this.columns = rows.columns();
        this.out = out;
        this.screen = screen;
        this.screenWidth = screen.width();
        this.valueWidths = new int[columns.size()];
    }

    static void print(Rows rows, PrintWriter out, Screen screen) throws SQLException, IOException {
        if (rows.columns().stream().map(Column::label).toList().equals(PLAN_LABELS)) {
            while (rows.next()) {
                Text.printable(Objects.requireNonNullElse(rows.text(1), "NULL"))
                        .lines()
                        .forEach(out::println);
            }
        } else {
            new BoxPrinter(rows, out, screen).printAll();
        }
    }

    private void printAll() throws SQLException, IOException {
        List<List<@Nullable String>> page = rows.nextPage();
        do {
            List<Slot> fitted = fit(page);
            if (rows.isSingle() && hasGap(fitted)) {
                LinePrinter.printRow(columns, page.get(0), out);
                out.println(screen.faint("(" + rows.summary() + ")"));
                return;
            }
            if (!fitted.equals(slots)) {
                startBox(fitted);
            }
            page.forEach(this::printRow);
            page = rows.nextPage();
        } while (!page.isEmpty());
        printRule("└┴┘");
        printFooter();
    }

    private List<Slot> fit(List<List<@Nullable String>> page) {
        for (List<@Nullable String> row : page) {
            for (int column = 0; column < valueWidths.length; column++) {
                int widest = shown(row.get(column))
                        .lines()
                        .mapToInt(Text::width)
                        .max()
                        .orElse(0);
                valueWidths[column] = Math.max(valueWidths[column], widest);
            }
        }
        return BoxLayout.fit(columns, valueWidths, screenWidth);
    }

    /** Also where a later page needs other widths. */
    private void startBox(List<Slot> fitted) {
        if (!slots.isEmpty()) {
            printRule("└┴┘");
        }
        slots = fitted;
        printRule("┌┬┐");
        printHeading(BoxLayout::heading, screen::bold);
        printHeading(BoxLayout::typeName, screen::faint);
        printRule("├┼┤");
    }

    private void printHeading(Function<Column, String> text, UnaryOperator<String> style) {
        printLine(slot -> {
            String whole = slot.column() == BoxLayout.GAP ? screen.ellipsis() : text.apply(columns.get(slot.column()));
            return style.apply(padded(Text.shortened(whole, slot.width(), screen.ellipsis()), slot));
        });
    }

    private void printRow(List<@Nullable String> row) {
        List<List<String>> cells = slots.stream().map(slot -> cell(row, slot)).toList();
        int height = cells.stream().mapToInt(List::size).reduce(1, Math::max);
        for (int line = 0; line < height; line++) {
            int current = line;
            printLine(slot -> {
                List<String> cell = cells.get(slots.indexOf(slot));
                return current < cell.size() ? cell.get(current) : " ".repeat(slot.width());
            });
        }
    }

    private List<String> cell(List<@Nullable String> row, Slot slot) {
        if (slot.column() == BoxLayout.GAP) {
            return List.of(screen.faint(screen.ellipsis()));
        }
        String value = row.get(slot.column());
        if (value == null) {
            return List.of(screen.faint(padded("NULL", slot)));
        }
        int maxLines = rows.isSingle() ? MAX_LINES_OF_ONLY_ROW : MAX_LINES;
        List<String> lines = new ArrayList<>(Text.wrapped(shown(value), slot.width(), maxLines + 1));
        if (lines.size() > maxLines || value.length() > MAX_CHARACTERS) {
            valuesCut = true;
            lines = lines.subList(0, Math.min(maxLines, lines.size()));
            String last = lines.remove(lines.size() - 1);
            lines.add(Text.shortened(last + screen.ellipsis(), slot.width(), screen.ellipsis()));
        }
        return lines.stream().map(line -> padded(line, slot)).toList();
    }

    private void printFooter() {
        String footer = rows.summary();
        if (hasGap(slots)) {
            footer += "; " + (slots.size() - 1) + " of " + columns.size() + " columns";
        }
        if (valuesCut) {
            footer += "; long values cut";
        }
        if (hasGap(slots) || valuesCut) {
            footer += "; .mode line shows them all";
        }
        Text.wrapped("(" + footer + ")", screenWidth, Integer.MAX_VALUE)
                .forEach(line -> out.println(screen.faint(line)));
    }

    private void printLine(Function<Slot, String> cell) {
        String border = screen.faint(screen.unicode() ? "│" : "|");
        out.println(
                slots.stream().map(cell).collect(Collectors.joining(" " + border + " ", border + " ", " " + border)));
    }

    /** @param joints the left end, a crossing and the right end */
    private void printRule(String joints) {
        String drawn = screen.unicode() ? joints + "─" : "+++-";
        out.println(screen.faint(slots.stream()
                .map(slot -> drawn.substring(3).repeat(slot.width() + 2))
                .collect(Collectors.joining(drawn.substring(1, 2), drawn.substring(0, 1), drawn.substring(2, 3)))));
    }

    private String padded(String line, Slot slot) {
        return Text.padded(
                line,
                slot.width(),
                slot.column() != BoxLayout.GAP && columns.get(slot.column()).isNumber());
    }

    private static boolean hasGap(List<Slot> slots) {
        return slots.stream().anyMatch(slot -> slot.column() == BoxLayout.GAP);
    }

    private static String shown(@Nullable String value) {
        return value == null ? "NULL" : Text.printable(value.substring(0, Math.min(value.length(), MAX_CHARACTERS)));
    }
}
