package dev.gluejdbc.formats.json;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.BulkInput;
import dev.gluejdbc.formats.cell.ByteSearch;
import dev.gluejdbc.formats.cell.Utf8;
import dev.gluejdbc.formats.row.RowRequest;
import dev.gluejdbc.runtime.Reservation;
import java.io.IOException;
import java.io.InputStream;

/**
 * What Jackson reads from. Where records are lines, it hands out at most a line at a time, and ends when a record would
 * go on to the next. So a torn line never takes another with it, and no line, however long, is held in memory.
 */
final class JsonInput extends BulkInput {
    private static final int BUFFER_BYTES = 64 << 10;

    /** What is read without Jackson does not count towards the limit on a record's size, so it is only so much. */
    private static final int MAX_PLAIN_BYTES = 8 << 10;

    /** Jackson holds a long string in pieces and then whole, at two bytes a character, and {@link TokenText} once more. */
    private static final int HEAP_PER_BYTE = 6;

    private final InputStream source;
    private final boolean byLine;
    private final int maxRecordBytes;
    private final Reservation memory;
    private final byte[] buffer = new byte[BUFFER_BYTES + PlainMembers.SLACK];
    private int position;
    private int limit;
    private long line;

    /** The last byte that was handed out. */
    private byte last;

    private long handedOut;
    private long readPlainly;

    /** How many bytes had been handed out when the record started; negative between records. */
    private long recordStart = -1;

    private long longestRecord;
    private boolean endedInRecord;

    JsonInput(InputStream source, RowRequest.Part part, boolean byLine, int maxRecordBytes, Reservation memory)
            throws IOException {
        this.memory = memory;
        memory.grow(BUFFER_BYTES);
        this.source = source;
        this.byLine = byLine;
        this.maxRecordBytes = maxRecordBytes;
        line = part.firstLine();
        refill();
        position = part.startsFile() ? Utf8.byteOrderMark(buffer, limit) : 0;
    }

    /** The line that is being read, if records are lines; otherwise the first. */
    long line() {
        return line;
    }

    long handedOut() {
        return handedOut;
    }

    long bytesRead() {
        return handedOut + readPlainly;
    }

    /**
     * Has the next line's plain members read, and returns whether the line held no more. If it did, Jackson's next record is
     * what is left of that object. Jackson must have taken all but the line break of what it has been given.
     */
    boolean readPlainly(PlainMembers members, int row) {
        // The closing brace and the line break must be in the buffer too.
        int end = Math.min(limit - 2, position + Math.min(MAX_PLAIN_BYTES, maxRecordBytes));
        int start = position < end && last == '\r' && buffer[position] == '\n' ? position + 1 : position;
        if (!atLineEnd() || start >= end || buffer[start] != '{') {
            return false;
        }
        int stop = members.read(buffer, start + 1, end, row);
        boolean whole = buffer[stop] == '}' && (buffer[stop + 1] == '\n' || buffer[stop + 1] == '\r');
        int next = whole ? stop + 2 : stop - 1;
        if (!whole) {
            buffer[next] = '{';
        }
        line++;
        readPlainly += next - position;
        position = next;
        last = whole ? buffer[next - 1] : 0;
        return whole;
    }

    void startRecord() {
        recordStart = handedOut;
        endedInRecord = false;
    }

    void endRecord() {
        recordStart = -1;
    }

    /** Whether the record's line, or the file, ended before the record did. */
    boolean endedInRecord() {
        return endedInRecord;
    }

    /** Whether the reader has been told that there are no more bytes. */
    boolean hasEnded() {
        return limit == 0;
    }

    /** Not {@code close}, which Jackson calls whenever a parser is replaced. */
    void release() {
        memory.shrink(BUFFER_BYTES + HEAP_PER_BYTE * longestRecord);
    }

    /** Drops what is left of the current line. */
    void skipLine() throws IOException {
        endRecord();
        endedInRecord = false;
        while (!atLineEnd() && (position < limit || refill())) {
            position = endOfLine(limit);
            last = buffer[position - 1];
        }
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) throws IOException {
        boolean inRecord = recordStart >= 0;
        if ((inRecord && atLineEnd()) || (limit - position < 2 && !refill())) {
            endedInRecord = inRecord;
            return -1;
        }
        if (inRecord && handedOut - recordStart >= maxRecordBytes) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED,
                    "The record is larger than the limit of %d bytes, which read_json takes from maximum_object_size."
                            .formatted(maxRecordBytes));
        }
        if (inRecord && handedOut - recordStart > longestRecord) {
            memory.grow(HEAP_PER_BYTE * (handedOut - recordStart - longestRecord));
            longestRecord = handedOut - recordStart;
        }
        if (atLineEnd() && (last != '\r' || buffer[position] != '\n')) {
            line++;
        }
        int end = Math.min(limit, position + length);
        int count = (byLine ? withoutFinalComma(endOfLine(end)) : end) - position;
        System.arraycopy(buffer, position, target, offset, count);
        position += count;
        handedOut += count;
        last = buffer[position - 1];
        return count;
    }

    boolean atLineEnd() {
        return byLine && (last == '\n' || last == '\r');
    }

    /**
     * Blanks a comma that ends its line, as when the lines were once an array: Hive never looks that far. One that may yet
     * turn out to do so is left for the next read. Returns where this one is to end.
     */
    private int withoutFinalComma(int end) {
        boolean lineEnds = buffer[end - 1] == '\n' || buffer[end - 1] == '\r';
        int comma = lineEnds ? end - 2 : end - 1;
        if (comma < position || buffer[comma] != ',') {
            return end;
        }
        if (!lineEnds && comma > position) {
            return comma;
        }
        if (lineEnds || end == limit) {
            buffer[comma] = ' ';
        }
        return end;
    }

    /** Just past the next CR or LF, or else {@code end}. */
    private int endOfLine(int end) {
        return Math.min(end, ByteSearch.indexOfEither(buffer, position, end, (byte) '\n', (byte) '\r') + 1);
    }

    private boolean refill() throws IOException {
        int kept = limit - position;
        System.arraycopy(buffer, position, buffer, 0, kept);
        position = 0;
        limit = kept + source.readNBytes(buffer, kept, BUFFER_BYTES - kept);
        return limit > 0;
    }
}
