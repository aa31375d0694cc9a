package dev.gluejdbc.formats.csv;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.BulkInput;
import dev.gluejdbc.runtime.Reservation;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** A stream that can go back to its start, in reserved memory, until it is told to {@link #forget}. */
final class Replay extends BulkInput {
    private final InputStream source;
    private final Reservation memory;
    private byte[] kept = {};
    private int length;
    private int position;
    private boolean keeps = true;

    Replay(InputStream source, Reservation memory) {
        this.source = source;
        this.memory = memory;
    }

    void rewind() {
        position = 0;
    }

    /** Goes back to the start for the last time. */
    void forget() {
        rewind();
        keeps = false;
    }

    @Override
    protected int readSome(byte[] target, int offset, int wanted) throws IOException {
        if (position < length) {
            int count = Math.min(wanted, length - position);
            System.arraycopy(kept, position, target, offset, count);
            position += count;
            return count;
        }
        int count = source.read(target, offset, wanted);
        if (!keeps && kept.length > 0) {
            resize(0);
        } else if (keeps && count > 0) {
            if (count > kept.length - length) {
                resize(Math.max((long) length + count, 2L * length));
            }
            System.arraycopy(target, offset, kept, length, count);
            length += count;
            position = length;
        }
        return count;
    }

    private void resize(long size) {
        if (size >= Integer.MAX_VALUE) {
            throw new QueryException(SqlState.LIMIT_EXCEEDED, "No table starts in the first gigabyte of the file.");
        }
        memory.replace(kept.length, size);
        kept = Arrays.copyOf(kept, (int) size);
    }
}
