package dev.gluejdbc.evaluation;

import org.jspecify.annotations.Nullable;

/** The rows of a selection that AND, OR, CASE or COALESCE has not yet decided. */
final class PendingRows {
    private final Scratch forBatchRows;
    private final Scratch forResultRows;
    private int[] batchRows = {};
    private int[] resultRows = {};
    private int count;

    PendingRows(EvaluatorBuffers buffers) {
        forBatchRows = buffers.scratch();
        forResultRows = buffers.scratch();
    }

    void start(int @Nullable [] rows, int selected) {
        batchRows = forBatchRows.atLeast(selected);
        resultRows = forResultRows.atLeast(selected);
        count = selected;
        for (int index = 0; index < selected; index++) {
            batchRows[index] = rows == null ? index : rows[index];
            resultRows[index] = index;
        }
    }

    int count() {
        return count;
    }

    int[] batchRows() {
        return batchRows;
    }

    /** The pending rows as a selection; null while they are the batch's first rows. */
    int @Nullable [] selection() {
        return count > 0 && batchRows[count - 1] == count - 1 ? null : batchRows;
    }

    /** Where each pending row's value goes. */
    int[] resultRows() {
        return resultRows;
    }

    /** Moves a pending row forward, over those that have been decided. */
    void move(int from, int to) {
        batchRows[to] = batchRows[from];
        resultRows[to] = resultRows[from];
    }

    void truncate(int remaining) {
        count = remaining;
    }

    /**
     * Removes the listed rows, which ascend as the pending ones do.
     *
     * @param targets receives where each one's value goes
     */
    void remove(int[] decided, int decidedCount, int[] targets) {
        int found = 0;
        for (int index = 0; index < count; index++) {
            if (found < decidedCount && batchRows[index] == decided[found]) {
                targets[found++] = resultRows[index];
            } else {
                move(index, index - found);
            }
        }
        count -= decidedCount;
    }
}
