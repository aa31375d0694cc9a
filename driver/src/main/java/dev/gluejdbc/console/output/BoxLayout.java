package dev.gluejdbc.console.output;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Shares a screen's width among columns. Text is narrowed first, and then columns are left out of the middle. Numbers
 * and times are narrowed only where one alone is wider than the screen.
 */
final class BoxLayout {
    /** The column of the slot that stands for those left out. */
    static final int GAP = -1;

    private static final int MIN_TEXT_WIDTH = 16;
    private static final int MIN_HEADING_WIDTH = 10;

    /** A border, and a space on either side of the value. */
    private static final int FRAME = 3;

    record Slot(int column, int width) {}

    private BoxLayout() {}

    static String heading(Column column) {
        return Text.printable(column.label()).replace('\n', ' ');
    }

    static String typeName(Column column) {
        String type = Text.printable(column.type()).replace('\n', ' ').toLowerCase(Locale.ROOT);
        return type.replace(" with time zone", "tz");
    }

    /** @param valueWidths the widest line of each column's values */
    static List<Slot> fit(List<Column> columns, int[] valueWidths, int screenWidth) {
        int room = screenWidth - 1;
        int[] wanted = new int[columns.size()];
        int[] widths = new int[columns.size()];
        for (int index = 0; index < widths.length; index++) {
            Column column = columns.get(index);
            int heading = Math.max(Text.width(heading(column)), Math.min(MIN_TEXT_WIDTH, Text.width(typeName(column))));
            int value = column.wraps() ? Math.min(MIN_TEXT_WIDTH, valueWidths[index]) : valueWidths[index];
            wanted[index] = Math.max(heading, valueWidths[index]);
            widths[index] = Math.min(Math.max(value, Math.min(MIN_HEADING_WIDTH, heading)), room - 2 * FRAME - 1);
        }
        List<Integer> shown = choose(widths, room);
        int spare = room
                - shown.stream()
                        .mapToInt(column -> FRAME + (column == GAP ? 1 : widths[column]))
                        .sum();
        // A cell at a time to each that wants more, so that short values are whole before long ones get the rest.
        for (int before = -1; spare != before; ) {
            before = spare;
            for (int column : shown) {
                if (spare > 0 && column != GAP && widths[column] < wanted[column]) {
                    widths[column]++;
                    spare--;
                }
            }
        }
        return shown.stream()
                .map(column -> new Slot(column, column == GAP ? 1 : widths[column]))
                .toList();
    }

    /** From both ends in turn, since a table's keys come first and its partition columns last. */
    private static List<Integer> choose(int[] widths, int room) {
        if (IntStream.of(widths).map(width -> width + FRAME).sum() <= room) {
            return IntStream.range(0, widths.length).boxed().toList();
        }
        List<Integer> shown = new ArrayList<>(List.of(GAP));
        int left = room - FRAME - 1;
        for (int turn = 0; ; turn++) {
            int column = turn % 2 == 0 ? turn / 2 : widths.length - 1 - turn / 2;
            left -= widths[column] + FRAME;
            if (left < 0) {
                return shown;
            }
            shown.add(shown.indexOf(GAP) + turn % 2, column);
        }
    }
}
