package dev.gluejdbc.console.output;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;

/** Passes output on, and keeps a line of status below it that any further output wipes away. */
public final class StatusLine extends Writer {
    /** The terminal echoes Ctrl-C after the status as {@code ^C}. */
    private static final int ECHO_WIDTH = 2;

    private final PrintWriter out;
    private boolean atLineStart = true;
    private int shownWidth;

    public StatusLine(PrintWriter out) {
        this.out = out;
    }

    /** Uses no escape sequences, which not every terminal has. */
    public synchronized void show(String status, int screenWidth) {
        if (atLineStart) {
            String shown = Text.padded(Text.shortened(status, screenWidth - ECHO_WIDTH, ""), shownWidth, false);
            shownWidth = Text.width(shown);
            out.append('\r').append(shown).flush();
        }
    }

    public synchronized void wipe() {
        if (shownWidth > 0) {
            out.append('\r')
                    .append(" ".repeat(shownWidth + ECHO_WIDTH))
                    .append('\r')
                    .flush();
            shownWidth = 0;
        }
    }

    @Override
    public synchronized void write(char[] text, int offset, int length) {
        if (length > 0) {
            wipe();
            out.write(text, offset, length);
            atLineStart = text[offset + length - 1] == '\n';
        }
    }

    /** Unlike a {@link PrintWriter}, it fails if output has been lost. */
    @Override
    public synchronized void flush() throws IOException {
        if (out.checkError()) {
            throw new IOException("The output is closed or full.");
        }
    }

    @Override
    public void close() throws IOException {
        flush();
    }
}
