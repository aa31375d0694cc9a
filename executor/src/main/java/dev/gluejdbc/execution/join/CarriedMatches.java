package dev.gluejdbc.execution.join;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.LongVector;
import java.util.concurrent.atomic.AtomicLongArray;

/** What each probe row has found in the slices of a build side so far, in two bits. The rows carry their numbers in a last column. */
final class CarriedMatches {
    static final Column ROW_NUMBER = new Column(Integer.MIN_VALUE, "row_number", SimpleType.BIGINT);

    private static final int MATCHED = 1;
    private static final int UNKNOWN = 2;
    private static final int BITS = 2;
    private static final int ROWS_PER_WORD = Long.SIZE / BITS;

    private final AtomicLongArray words;

    CarriedMatches(long rows, Reservation memory) {
        long length = rows / ROWS_PER_WORD + 1;
        memory.grow(length * Long.BYTES);
        words = new AtomicLongArray(Math.toIntExact(length));
    }

    /** Gives each row's flags to its past and takes those of its past. Returns whether a row has matched both now and before. */
    boolean exchange(Batch batch, boolean[] matched, boolean[] unknown) {
        long[] numbers = ((LongVector) batch.column(batch.width() - 1)).values();
        boolean twice = false;
        for (int row = 0; row < batch.size(); row++) {
            int word = (int) (numbers[row] / ROWS_PER_WORD);
            int shift = (int) (numbers[row] % ROWS_PER_WORD) * BITS;
            long now = (matched[row] ? MATCHED : 0) | (unknown[row] ? UNKNOWN : 0);
            long before = words.get(word) >>> shift;
            if ((now & ~before) != 0) {
                words.addAndGet(word, (now & ~before) << shift);
            }
            twice |= (now & before & MATCHED) != 0;
            matched[row] |= (before & MATCHED) != 0;
            unknown[row] |= (before & UNKNOWN) != 0;
        }
        return twice;
    }
}
