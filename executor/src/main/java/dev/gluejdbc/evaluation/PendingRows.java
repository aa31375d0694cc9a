package dev.gluejdbc.evaluation;

import org.jspecify.annotations.Nullable;

/** The rows of a selection that AND, OR, CASE or COALESCE has not yet decided. */
final class PendingRows {
    private int[] batchRows = {};
    private int[] resultRows = {};
    private int count;

    void start(int @Nullable [] rows, int selected) {
        batchRows = Scratch.atLeast(batchRows, selected);
        resultRows = Scratch.atLeast(resultRows, selected);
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
}
