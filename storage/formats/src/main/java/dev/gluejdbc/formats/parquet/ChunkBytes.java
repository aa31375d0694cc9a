package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.formats.Buffers;
import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.formats.FileErrors;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** The stored bytes of a column chunk. Those that are not at hand are read from a stream, a page at a time. */
final class ChunkBytes {
    private static final int USUAL_HEADER_BYTES = 1 << 10;

    /** Only statistics of long strings make a header large. */
    private static final int MAX_HEADER_BYTES = 16 << 20;

    private final InputStream rest;
    private final Buffers buffers;
    private final boolean isStreamed;
    private ByteCursor atHand;
    private byte[] buffer = {};
    private int unread;

    /** The chunk is {@code start} and then {@code unread} bytes of {@code rest}. */
    ChunkBytes(ByteSlice start, InputStream rest, int unread, Buffers buffers) {
        this.rest = rest;
        this.unread = unread;
        this.buffers = buffers;
        isStreamed = unread > 0;
        atHand = new ByteCursor(start);
    }

    /** If so, what {@link #take} gave lasts only until the next {@link #header}. */
    boolean isStreamed() {
        return isStreamed;
    }

    /** A cursor from which to read the next page's header. Nothing tells its length but reading it. */
    ByteCursor header() {
        int wanted = USUAL_HEADER_BYTES;
        fill(wanted);
        while (unread > 0 && wanted < MAX_HEADER_BYTES && !holdsHeader()) {
            wanted *= 4;
            fill(wanted);
        }
        return atHand;
    }

    ByteSlice take(int length) {
        if (length <= (long) atHand.remaining() + unread) {
            fill(length);
        }
        return atHand.slice(length);
    }

    private boolean holdsHeader() {
        try {
            new ThriftReader(new ByteCursor(atHand.data(), atHand.position(), atHand.position() + atHand.remaining()))
                    .skipStruct();
            return true;
        } catch (QueryException cutOff) {
            return false;
        }
    }

    /** Brings so many bytes to hand, or all that are left. */
    private void fill(int wanted) {
        int kept = atHand.remaining();
        if (wanted <= kept || unread == 0) {
            return;
        }
        int more = Math.min(unread, wanted - kept);
        buffer = buffers.atLeast(buffer, kept + more);
        System.arraycopy(atHand.data(), atHand.position(), buffer, 0, kept);
        try {
            if (rest.readNBytes(buffer, kept, more) < more) {
                throw new EOFException();
            }
        } catch (IOException failure) {
            throw FileErrors.corrupt("a column is cut short", failure);
        }
        unread -= more;
        atHand = new ByteCursor(buffer, 0, kept + more);
    }
}
