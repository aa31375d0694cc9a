package dev.gluejdbc.execution.window;

import dev.gluejdbc.execution.rows.StoredColumn;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.Reservation;
import java.util.function.IntPredicate;

/**
 * The rows of any frame, lined up as a ranking or navigation function counts them: in the window's order or in the
 * call's own, and without those that IGNORE NULLS skips. {@code row} always says which of the frames is meant.
 */
interface Lineup {
    int NONE = -1;

    static Lineup of(Window.Call call, SortedRows rows, Reservation memory, Cancellation cancellation) {
        StoredColumn skipped =
                call.ignoresNulls() ? rows.column(call.arguments().get(0)) : null;
        IntPredicate counts = position -> skipped == null || !skipped.isNull(rows.address(position));
        if (!call.ownOrder().isEmpty()) {
            return OwnOrderLineup.of(rows, call.ownOrder(), counts, memory, cancellation);
        }
        return new WindowOrderLineup(rows, skipped != null && skipped.hasNulls() ? counts : null, memory, cancellation);
    }

    /** One that another thread can use. */
    default Lineup fork() {
        return this;
    }

    int size(Frames frames, int row);

    /** The position of the row that has {@code index} others before it, or {@link #NONE}. */
    int positionAt(Frames frames, int row, long index);

    /** How many come before a position, which need not be in the frame. */
    int countBefore(Frames frames, int row, int position);

    /** How many come before a position or are it. */
    int countThrough(Frames frames, int row, int position);

    /** The first, in this order, of the rows that tie with a position. */
    int firstTie(int position);

    int lastTie(int position);
}
