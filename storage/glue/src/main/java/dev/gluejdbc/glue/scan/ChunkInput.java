package dev.gluejdbc.glue.scan;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.BulkInput;
import dev.gluejdbc.formats.ByteRange;
import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.glue.fetch.Fetcher;
import dev.gluejdbc.runtime.Cancellation;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A range of a file as a stream, fetched a window at a time. Of a remote file the next window is always under way. The
 * caller has reserved the memory, and may close the stream from another thread.
 */
final class ChunkInput extends BulkInput {
    private final DataFile file;
    private final long end;
    private final int windowBytes;
    private final Fetcher fetcher;
    private final Cancellation cancellation;
    private long requested;
    private Fetcher.@Nullable Fetch current;
    private Fetcher.@Nullable Fetch ahead;
    private boolean closed;
    private ByteSlice window = ByteSlice.EMPTY;
    private int position;

    ChunkInput(DataFile file, ByteRange range, int windowBytes, Fetcher fetcher, Cancellation cancellation) {
        this.file = file;
        this.end = range.end();
        this.windowBytes = windowBytes;
        this.fetcher = fetcher;
        this.cancellation = cancellation;
        requested = range.offset();
        ahead = file.store().isRemote() ? request() : null;
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) {
        if (position == window.length()) {
            Fetcher.Fetch next = turn();
            if (next == null) {
                return -1;
            }
            window = cancellation.await(next.bytes()).get(0);
            position = 0;
        }
        int count = Math.min(length, window.length() - position);
        System.arraycopy(window.array(), window.offset() + position, target, offset, count);
        position += count;
        return count;
    }

    private synchronized Fetcher.@Nullable Fetch turn() {
        if (closed) {
            throw new QueryException(SqlState.CANCELLED, "The scan was closed.");
        }
        if (current != null) {
            fetcher.recycle(current);
        }
        current = ahead == null ? request() : ahead;
        ahead = file.store().isRemote() ? request() : null;
        return current;
    }

    private Fetcher.@Nullable Fetch request() {
        if (requested == end) {
            return null;
        }
        ByteRange next = new ByteRange(requested, (int) Math.min(windowBytes, end - requested));
        requested = next.end();
        return fetcher.fetch(file.store(), file.stored(), List.of(next));
    }

    @Override
    public synchronized void close() {
        closed = true;
        Stream.of(current, ahead)
                .filter(Objects::nonNull)
                .forEach(fetch -> fetch.bytes().cancel(true));
    }
}
