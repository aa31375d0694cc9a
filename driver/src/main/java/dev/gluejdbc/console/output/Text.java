package dev.gluejdbc.console.output;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** Measures and cuts text by the cells that it takes on a terminal. */
public final class Text {
    /** Printed as they are, these would let data move the cursor or recolour the terminal. */
    private static final Pattern CONTROL_CHARACTERS = Pattern.compile("[\\p{Cc}&&[^\\n]]");

    private static final int FIRST_COMBINING_MARK = 0x300;

    /** Unicode's East Asian Wide and Fullwidth characters, which include the emoji. The JDK does not list them. */
    private static final BitSet WIDE = ranges("""
            1100-115F 231A-231B 2329-232A 23E9-23EC 23F0 23F3 25FD-25FE 2614-2615 2648-2653 267F 2693 26A1 26AA-26AB
            26BD-26BE 26C4-26C5 26CE 26D4 26EA 26F2-26F3 26F5 26FA 26FD 2705 270A-270B 2728 274C 274E 2753-2755 2757
            2795-2797 27B0 27BF 2B1B-2B1C 2B50 2B55 2E80-303E 3041-3247 3250-4DBF 4E00-A4C6 A960-A97C AC00-D7A3
            F900-FAFF FE10-FE6B FF01-FF60 FFE0-FFE6 16FE0-1B2FB 1F004 1F0CF 1F18E 1F191-1F19A 1F200-1F320 1F32D-1F335
            1F337-1F37C 1F37E-1F393 1F3A0-1F3CA 1F3CF-1F3D3 1F3E0-1F3F0 1F3F4 1F3F8-1F43E 1F440 1F442-1F4FC
            1F4FF-1F53D 1F54B-1F54E 1F550-1F567 1F57A 1F595-1F596 1F5A4 1F5FB-1F64F 1F680-1F6C5 1F6CC 1F6D0-1F6D2
            1F6D5-1F6DF 1F6EB-1F6EC 1F6F4-1F6FC 1F7E0-1F7F0 1F90C-1F93A 1F93C-1F945 1F947-1F9FF 1FA70-1FAFF
            20000-3FFFD""");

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

    private static int width(int codePoint) {
        if (codePoint < FIRST_COMBINING_MARK) {
            return 1;
        }
        return switch (Character.getType(codePoint)) {
            case Character.NON_SPACING_MARK, Character.ENCLOSING_MARK, Character.FORMAT -> 0;
            default -> WIDE.get(codePoint) ? 2 : isJoiningJamo(codePoint) ? 0 : 1;
        };
    }

    /** The vowels and final consonants of decomposed Korean, as in the names of files on macOS. */
    private static boolean isJoiningJamo(int codePoint) {
        return codePoint >= 0x1160 && codePoint <= 0x11FF;
    }

    private static BitSet ranges(String list) {
        BitSet members = new BitSet();
        for (String range : list.split("\\s", -1)) {
            String[] ends = range.split("-", -1);
            members.set(Integer.parseInt(ends[0], 16), Integer.parseInt(ends[ends.length - 1], 16) + 1);
        }
        return members;
    }
}
