package dev.gluejdbc.console.output;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where the output is shown.
 *
 * @param columns gives the width anew each time, since the window may have been resized
 * @param unicode whether it has the characters for drawing boxes
 */
public record Screen(boolean isTerminal, IntSupplier columns, boolean unicode, boolean colors) {
    private static final int DEFAULT_COLUMNS = 80;
    private static final int MIN_COLUMNS = 20;
    private static final Pattern LAST_NUMBER = Pattern.compile("\\b([1-9][0-9]{0,3})\\s*$");

    /** A pipe or a file. */
    public static final Screen NONE = new Screen(false, Screen::declaredColumns, true, false);

    /** The terminal that standard input and output are connected to. */
    public static Screen ofTerminal(Charset charset) {
        boolean colors =
                !variable("TERM").matches("|dumb") && variable("NO_COLOR").isEmpty();
        return new Screen(true, Screen::measuredColumns, charset.newEncoder().canEncode("┌─…█"), colors);
    }

    /** The cells that a line may take. Some terminals wrap as soon as the last column is written. */
    public int width() {
        return Math.max(MIN_COLUMNS, columns.getAsInt()) - 1;
    }

    public String red(String text) {
        return styled(31, text);
    }

    public String yellow(String text) {
        return styled(33, text);
    }

    String bold(String text) {
        return styled(1, text);
    }

    String faint(String text) {
        return styled(2, text);
    }

    String ellipsis() {
        return unicode ? "…" : "~";
    }

    private String styled(int code, String text) {
        return colors ? "\033[" + code + "m" + text + "\033[0m" : text;
    }

    /** Java cannot ask a terminal for its size. */
    private static int measuredColumns() {
        ProcessBuilder stty = new ProcessBuilder("stty", "size")
                .redirectInput(Redirect.INHERIT)
                .redirectError(Redirect.DISCARD);
        try (InputStream size = stty.start().getInputStream()) {
            return lastNumber(new String(size.readAllBytes(), StandardCharsets.US_ASCII), declaredColumns());
        } catch (IOException absentOnWindows) {
            return declaredColumns();
        }
    }

    private static int declaredColumns() {
        return lastNumber(variable("COLUMNS"), DEFAULT_COLUMNS);
    }

    private static int lastNumber(String text, int otherwise) {
        Matcher number = LAST_NUMBER.matcher(text);
        return number.find() ? Integer.parseInt(number.group(1)) : otherwise;
    }

    private static String variable(String name) {
        return Objects.requireNonNullElse(System.getenv(name), "");
    }
}
