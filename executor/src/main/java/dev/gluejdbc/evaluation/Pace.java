package dev.gluejdbc.evaluation;

import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.RowWidth;
import java.util.List;

/**
 * How many rows to compute at once. Nothing tells beforehand how long the strings and lists are that an expression makes,
 * so one that makes any starts with a few rows, and each slice is sized by what the one before it wrote. With short
 * values the fourth slice is a whole batch.
 */
public final class Pace {
    private static final int FIRST_ROWS = 4;
    private static final int GROWTH = 8;

    /** Enough for whole batches at 1 KB a row. */
    private static final long MAX_WRITTEN_BYTES = 2 << 20;

    private final FlatVector[] watched;
    private final int maxRows;
    private long written;
    private int rows;

    /** For evaluators that all compute the same slices. */
    public Pace(List<Evaluator> evaluators, int maxRows) {
        this.watched = evaluators.stream()
                .flatMap(evaluator -> evaluator.unboundedBuffers().stream())
                .toArray(FlatVector[]::new);
        this.maxRows = maxRows;
        rows = watched.length == 0 ? maxRows : Math.min(maxRows, FIRST_ROWS);
    }

    /** The most rows that the next slice should have. */
    public int rows() {
        return rows;
    }

    /** To be called after each slice. */
    public void computed(int count) {
        long before = written;
        written = 0;
        for (FlatVector buffer : watched) {
            written += buffer.writtenBytes();
        }
        int fitting = RowWidth.average(written - before, count).rowsIn(MAX_WRITTEN_BYTES);
        rows = Math.min(Math.min(maxRows, fitting), Math.max(rows, GROWTH * count));
    }
}
