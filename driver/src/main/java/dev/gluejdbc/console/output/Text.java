package dev.gluejdbc.console.output;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jline.utils.WCWidth;

/** Measures and cuts text by the cells that it takes on a terminal. */
public final class Text {
    /** Printed as they are, these would let data move the cursor or recolour the terminal. */
    private static final Pattern CONTROL_CHARACTERS = Pattern.compile("[\\p{Cc}&&[^\\n]]");

    private static final int FIRST_COMBINING_MARK = 0x300;

    private Text() {}

    /** With each control character but the line feed spelled out. */
    public static String printable(String text) {
        return CONTROL_CHARACTERS
                .matcher(text)
                .replaceAll(
                        control -> "\\\\x%02X".formatted((int) control.group().charAt(0)));
    }

    /** Of one printable line. */
    public static int width(String line) {
        int width = 0;
        for (int at = 0; at < line.length(); at = line.offsetByCodePoints(at, 1)) {
            width += width(line.codePointAt(at));
        }
        return width;
    }

    static String padded(String line, int width, boolean alignRight) {
        String padding = " ".repeat(Math.max(0, width - width(line)));
        return alignRight ? padding + line : line + padding;
    }

    /** The line if it fits, or else its start and the mark. */
    static String shortened(String line, int width, String mark) {
        return width(line) <= width ? line : line.substring(0, endOfFit(line, 0, width - width(mark))) + mark;
    }

    /** The first lines of printable text, broken after a space where one is near. */
    static List<String> wrapped(String text, int width, int maxLines) {
        List<String> lines = new ArrayList<>();
        for (String line : text.split("\n", -1)) {
            int start = 0;
            do {
                if (lines.size() == maxLines) {
                    return lines;
                }
                int end = endOfFit(line, start, width);
                int space = start + line.substring(start, end).lastIndexOf(' ');
                if (end < line.length() && space > (start + end) / 2) {
                    end = space + 1;
                } else if (end == start && end < line.length()) {
                    end = line.offsetByCodePoints(end, 1);
                }
                lines.add(line.substring(start, end));
                start = end;
            } while (start < line.length());
        }
        return lines;
    }

    private static int endOfFit(String line, int start, int width) {
        int end = start;
        for (int left = width; end < line.length(); end = line.offsetByCodePoints(end, 1)) {
            left -= width(line.codePointAt(end));
            if (left < 0) {
                break;
            }
        }
        return end;
    }

    /** Latin text loads nothing of JLine. */
    private static int width(int codePoint) {
        return codePoint < FIRST_COMBINING_MARK ? 1 : Math.max(0, WCWidth.wcwidth(codePoint));
    }
}
