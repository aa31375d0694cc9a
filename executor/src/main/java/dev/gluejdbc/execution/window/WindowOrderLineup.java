package dev.gluejdbc.execution.window;

import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.Reservation;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Rows in the order of their positions.  */
final class WindowOrderLineup implements Lineup {
    private final Runs peers;

    /** The rows that count; null if all do. */
    private final @Nullable Marks counted;

    /** @param counts null if every row counts */
    WindowOrderLineup(SortedRows rows, @Nullable IntPredicate counts, Reservation memory, Cancellation cancellation) {
        peers = rows.peers();
        counted = counts == null ? null : Marks.of(rows.size(), counts, memory, cancellation);
    }

    @Override
    public int size(Frames frames, int row) {
        return countBefore(frames, row, Integer.MAX_VALUE);
    }

    @Override
    public int positionAt(Frames frames, int row, long index) {
        long left = index;
        for (int piece = 0; left >= 0 && piece < frames.pieces(); piece++) {
            int first = before(frames.starts(piece)[row]);
            int size = before(frames.ends(piece)[row]) - first;
            if (left < size) {
                return counted == null ? first + (int) left : counted.positionOf(first + (int) left);
            }
            left -= size;
        }
        return NONE;
    }

    @Override
    public int countBefore(Frames frames, int row, int position) {
        int count = 0;
        for (int piece = 0; piece < frames.pieces(); piece++) {
            count += before(Math.min(position, frames.ends(piece)[row]))
                    - before(Math.min(position, frames.starts(piece)[row]));
        }
        return count;
    }

    @Override
    public int countThrough(Frames frames, int row, int position) {
        return countBefore(frames, row, position + 1);
    }

    @Override
    public int firstTie(int position) {
        return peers.start(position);
    }

    @Override
    public int lastTie(int position) {
        return peers.end(position) - 1;
    }

    private int before(int position) {
        return counted == null ? position : counted.countBefore(position);
    }
}
