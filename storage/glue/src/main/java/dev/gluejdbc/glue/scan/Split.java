package dev.gluejdbc.glue.scan;

import dev.gluejdbc.glue.fetch.Fetcher;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.vector.Batch;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A piece and its bytes. The stream may fetch them ahead, and give them up again, until a worker has taken it. */
final class Split implements Source<Batch> {
    private final Piece piece;
    private final Fetcher fetcher;
    private final Reservation memory;
    private final Consumer<OptionalLong> onEnd;
    private Fetcher.@Nullable Fetch fetch;
    private @Nullable Source<Batch> batches;
    private long rows;
    private boolean ended;

    /** Tells {@code onEnd}, once, how many rows it had, or nothing if it was closed before its end. */
    Split(Piece piece, Fetcher fetcher, MemoryBudget budget, Consumer<OptionalLong> onEnd) {
        this.piece = piece;
        this.fetcher = fetcher;
        this.memory = budget.reservation("reading " + piece.file().stored().location());
        this.onEnd = onEnd;
    }

    /** Starts the fetch if the file is remote and there is memory to spare. */
    boolean fetchAhead(long allowedBytes) {
        long bytes = piece.bytes();
        if (!piece.file().store().isRemote() || bytes > allowedBytes || !memory.tryGrow(bytes)) {
            return false;
        }
        fetch = fetcher.fetch(piece.file().store(), piece.file().stored(), piece.ranges());
        return true;
    }

    /** The most that it costs, gaps aside. */
    long remoteBytes() {
        return piece.file().store().isRemote() ? piece.bytes() : 0;
    }

    long footprint() {
        return piece.footprint();
    }

    long heldBytes() {
        return memory.bytes();
    }

    /** Its weight in the window. One that needs no request still counts, or a cached table would be queued whole. */
    int requests() {
        return fetch == null ? 0 : Math.max(1, fetch.requests());
    }

    void dropBytes() {
        if (fetch != null) {
            fetch.bytes().cancel(true);
            fetch = null;
        }
        memory.close();
    }

    @Override
    public Poll<Batch> poll() {
        if (batches == null) {
            if (fetch == null) {
                memory.grow(piece.bytes());
                fetch = fetcher.fetch(piece.file().store(), piece.file().stored(), piece.ranges());
            }
            batches = new Deferred<>(fetch.bytes(), piece.decoder());
        }
        Poll<Batch> answer = batches.poll();
        if (answer instanceof Poll.Ready<Batch> ready) {
            rows += ready.item().size();
        } else if (answer instanceof Poll.Finished) {
            end(true);
        }
        return answer;
    }

    @Override
    public void close() {
        end(false);
    }

    private void end(boolean exhausted) {
        if (!ended) {
            ended = true;
            if (batches != null) {
                batches.close();
            }
            batches = Poll::finished;
            if (fetch != null) {
                fetcher.recycle(fetch);
            }
            dropBytes();
            onEnd.accept(exhausted ? OptionalLong.of(rows) : OptionalLong.empty());
        }
    }
}
