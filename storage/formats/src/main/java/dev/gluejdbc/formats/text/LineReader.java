package dev.gluejdbc.formats.text;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.cell.ByteSearch;
import dev.gluejdbc.formats.cell.Utf8;
import dev.gluejdbc.formats.row.RowRequest;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.Batch;
import java.io.IOException;
import java.io.InputStream;

/**
 * Cuts a stream into batches of lines, which lie in one array until the next call. Lines end in LF, CRLF or CR, and the
 * last needs no end. The caller may overwrite a line that it was given.
 */
public final class LineReader {
    public static final int MAX_LINE_BYTES = 64 << 20;

    /** Many files are tiny, so the buffer starts small, and doubles until it holds a few batches of usual lines. */
    private static final int FIRST_BYTES = 32 << 10;

    private static final int USUAL_BYTES = 1 << 20;

    private final InputStream input;
    private final RowRequest.Part part;
    private final int headerLines;
    private final int footerLines;
    private final Reservation reservation;
    private final int[] starts;
    private final int[] ends;
    private byte[] data = {};
    private int position;
    private int limit;
    private boolean exhausted;
    private long linesPassed;
    private long linesBeforeBatch;

    /**
     * @param headerLines how many lines to drop from the start of the file, blank ones included, after any byte order mark
     * @param footerLines how many to drop from its end
     * @param reservation grows with the buffer; the caller closes it, and the stream
     */
    public LineReader(
            InputStream input, RowRequest.Part part, int headerLines, int footerLines, Reservation reservation) {
        this.input = input;
        this.part = part;
        this.headerLines = part.startsFile() ? headerLines : 0;
        this.footerLines = part.endsFile() ? footerLines : 0;
        this.reservation = reservation;
        reservation.grow(2L * Integer.BYTES * (Batch.MAX_ROWS + footerLines + 1));
        starts = new int[Batch.MAX_ROWS + footerLines + 1];
        ends = new int[starts.length];
    }

    /** Finds up to {@code wanted} more lines, at most a batch, and says how many; 0 at the end. */
    public int next(int wanted) throws IOException {
        while (linesPassed < headerLines) {
            if (take((int) Math.min(Batch.MAX_ROWS, headerLines - linesPassed)) == 0) {
                return 0;
            }
        }
        return take(wanted);
    }

    public byte[] data() {
        return data;
    }

    public int start(int line) {
        return starts[line];
    }

    /** Where the line's text ends, before its line end. */
    public int end(int line) {
        return ends[line];
    }

    /** Where the line's line end ends. */
    public int endWithBreak(int line) {
        return starts[line + 1];
    }

    /** The number that messages give a line of the batch. */
    public long number(int line) {
        return part.firstLine() + linesBeforeBatch + line;
    }

    /** A line is given out only once a footer's worth of others is known to follow it. */
    private int take(int wanted) throws IOException {
        int count = findLines(wanted + footerLines) - footerLines;
        while (count <= 0) {
            if (exhausted) {
                return 0;
            }
            refill();
            count = findLines(wanted + footerLines) - footerLines;
        }
        position = starts[count];
        linesBeforeBatch = linesPassed;
        linesPassed += count;
        return count;
    }

    private int findLines(int wanted) {
        int count = 0;
        int start = position;
        while (count < wanted && start < limit) {
            int end = ByteSearch.indexOfEither(data, start, limit, (byte) '\n', (byte) '\r');
            // Even a line end is in doubt as the buffer's last byte: it may be the first half of CRLF.
            if (end >= limit - 1 && !exhausted) {
                break;
            }
            starts[count] = start;
            ends[count++] = end;
            boolean twoBytes = end + 1 < limit && data[end] == '\r' && data[end + 1] == '\n';
            start = Math.min(limit, end + (twoBytes ? 2 : 1));
        }
        starts[count] = start;
        return count;
    }

    private void refill() throws IOException {
        boolean first = data.length == 0;
        int kept = limit - position;
        if (kept >= MAX_LINE_BYTES) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED,
                    "Line %d%s is longer than the limit of %d MB. Check that the file is text, and that its lines end."
                            .formatted(
                                    part.firstLine() + linesPassed,
                                    footerLines > 0 ? " with a footer after it" : "",
                                    MAX_LINE_BYTES >> 20));
        }
        byte[] old = data;
        if (data.length < USUAL_BYTES || (kept > data.length / 2 && data.length < MAX_LINE_BYTES)) {
            int length = Math.max(FIRST_BYTES, 2 * data.length);
            reservation.replace(data.length, length);
            data = new byte[length];
        }
        System.arraycopy(old, position, data, 0, kept);
        limit = kept + input.readNBytes(data, kept, data.length - kept);
        exhausted = limit < data.length;

        position = first && part.startsFile() ? Utf8.byteOrderMark(data, limit) : 0;
    }
}
