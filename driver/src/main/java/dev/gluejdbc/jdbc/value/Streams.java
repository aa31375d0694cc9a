package dev.gluejdbc.jdbc.value;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;

/** Reads a caller's stream into memory. One that ends before its stated length is an error, not a shorter value. */
public final class Streams {
    /** As a length, reads to the end. */
    public static final long ALL = -1;

    private static final int MAX_LENGTH = 1 << 30;
    private static final int BUFFER_LENGTH = 8192;

    private Streams() {}

    public static byte[] bytes(InputStream stream, long length) {
        try {
            byte[] bytes = stream.readNBytes(wanted(length));
            check(bytes.length, length);
            return bytes;
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    public static String text(Reader reader, long length) {
        int wanted = wanted(length);
        StringBuilder text = new StringBuilder();
        char[] buffer = new char[BUFFER_LENGTH];
        try {
            for (int count = 0; count >= 0 && text.length() < wanted; ) {
                count = reader.read(buffer, 0, Math.min(buffer.length, wanted - text.length()));
                text.append(buffer, 0, Math.max(count, 0));
            }
        } catch (IOException failure) {
            throw unreadable(failure);
        }
        check(text.length(), length);
        return text.toString();
    }

    private static int wanted(long length) {
        requireWithinLimit(length);
        return length < 0 ? MAX_LENGTH + 1 : (int) length;
    }

    private static void check(int found, long length) {
        requireWithinLimit(found);
        if (found < length) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT, "The stream has a length of %d, not %d.".formatted(found, length));
        }
    }

    private static void requireWithinLimit(long length) {
        if (length > MAX_LENGTH) {
            throw new QueryException(SqlState.LIMIT_EXCEEDED, "A parameter can be at most 1 GiB long.");
        }
    }

    private static QueryException unreadable(IOException failure) {
        return new QueryException(SqlState.IO_ERROR, "The stream cannot be read: " + failure.getMessage(), failure);
    }
}
