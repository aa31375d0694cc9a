package dev.gluejdbc.glue.scan;

import dev.gluejdbc.glue.fetch.Fetcher;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A piece and its bytes. The stream may fetch them ahead, and give them up again, until a worker has taken it. After that
 * they are given up only to {@link #rest}.
 */
final class Split implements Source<Batch> {
    /** A stream does not rest, since it might have to be read again for any length. */
    private static final int MAX_STREAM_START_BYTES = RowPieces.PART_BYTES / 4;

    private final Piece piece;
    private final Fetcher fetcher;
    private final Headroom headroom;
    private final Optional<List<Type>> repeatable;
    private final Reservation memory;
    private final Consumer<OptionalLong> onEnd;
    private Fetcher.@Nullable Fetch fetch;
    private @Nullable Source<Batch> batches;
    private long rows;
    private boolean ended;

    /**
     * @param repeatable the types of the columns, if reading the piece again is certain to give the same rows
     * @param onEnd is told, once, how many rows it had, or nothing if it was closed before its end
     */
    Split(
            Piece piece,
            Fetcher fetcher,
            Headroom headroom,
            Optional<List<Type>> repeatable,
            Consumer<OptionalLong> onEnd) {
        this.headroom = headroom;
        this.repeatable = repeatable;
        this.piece = piece;
        this.fetcher = fetcher;
        this.memory =
                headroom.budget().reservation("reading " + piece.file().stored().location());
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

    /** Gives the piece up if a hint has come to rule it out, and says whether it has. */
    boolean skipIfUnwanted() {
        boolean isWanted = piece.isWanted().getAsBoolean();
        if (!isWanted) {
            piece.onSkip().run();
        }
        return !isWanted;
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
        if (batches == null && skipIfUnwanted()) {
            end(true);
            return Poll.finished();
        }
        if (batches == null) {
            if (fetch == null) {
                CompletableFuture<?> obstacle = headroom.obstacleTo(piece.footprint());
                if (obstacle != null) {
                    return Poll.blocked(obstacle);
                }
                memory.grow(piece.bytes());
                fetch = fetcher.fetch(piece.file().store(), piece.file().stored(), piece.ranges());
            }
            Source<Batch> all = new Deferred<>(fetch.bytes(), piece.decoder());
            batches = rows == 0 ? all : new Remainder(all, repeatable.orElseThrow(), rows);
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
    public boolean rest() {
        boolean mayBeStream =
                piece.file().format() instanceof FileFormat.Rows && piece.bytes() <= MAX_STREAM_START_BYTES;
        if (ended || (rows > 0 && mayBeStream)) {
            return true;
        }
        if (rows > 0 && repeatable.isEmpty()) {
            return false;
        }
        if (batches != null) {
            batches.close();
            batches = null;
        }
        dropBytes();
        return true;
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
