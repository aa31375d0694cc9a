package dev.gluejdbc.formats;

import dev.gluejdbc.kernel.Apart;
import dev.gluejdbc.spi.Condition;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.Vector;

/** One condition of a {@link RowFilter}, and what has been seen of its price and its effect. */
final class FilterStep {
    /** A hint that lets more through costs more than the join would spend on the rows that it removes. */
    private static final double USELESS_SHARE = 0.9;

    private static final int ROWS_TO_JUDGE = 4 * Batch.MAX_ROWS;

    /** A useless hint is tried again after this many rows, since the next part of a sorted table may differ. */
    private static final int ROWS_TO_REST = 32 * ROWS_TO_JUDGE;

    private final int[] fields;
    private final boolean canFail;
    private final boolean isHint;
    private final Condition.Selector selector;
    private final Vector[] arguments;
    private boolean isConstant;
    private double rowsIn;
    private double rowsOut;
    private double nanoseconds;
    private long restingFor;

    FilterStep(Condition condition, boolean isHint) {
        this.isHint = isHint;
        fields = condition.columns().stream().mapToInt(Integer::intValue).toArray();
        canFail = condition.canFail();
        selector = condition.newSelector();
        arguments = new Vector[fields.length];
    }

    /** Prepares for a file, and returns whether the step can fail on it. */
    boolean bind(FileBinding binding) {
        boolean fallible = canFail;
        isConstant = true;
        for (int field : fields) {
            isConstant &= binding.isConstant(field);
            fallible |= binding.conversionCanFail(field);
        }
        return fallible;
    }

    /** Returns how many of the rows pass. Unless all do, their indexes in the selection are in {@code passed}. */
    int apply(FieldCursor[] cursors, Selection rows, int[] passed) {
        int count = rows.count();
        if (restingFor > 0) {
            restingFor -= count;
            return count;
        }
        for (int field : fields) {
            cursors[field].load();
        }
        long start = System.nanoTime();
        for (int index = 0; index < fields.length; index++) {
            arguments[index] = cursors[fields[index]].read(rows);
        }
        Batch batch = new Batch(isConstant ? 1 : count, arguments);
        int kept = Apart.count(() -> selector.select(batch, passed)) * (isConstant ? count : 1);
        observe(count, kept, System.nanoTime() - start);
        return kept;
    }

    /** The time that it takes to remove one row. The step for which that is least should come first. */
    double rank() {
        return rowsIn > rowsOut ? nanoseconds / (rowsIn - rowsOut) : Double.MAX_VALUE;
    }

    /** Halves the weight of what has been seen, so that slow runs of code not yet compiled are soon forgotten. */
    void age() {
        if (rowsIn > 2 * ROWS_TO_JUDGE) {
            rowsIn /= 2;
            rowsOut /= 2;
            nanoseconds /= 2;
        }
    }

    private void observe(int count, int kept, long elapsed) {
        rowsIn += count;
        rowsOut += kept;
        nanoseconds += (double) elapsed;
        if (isHint && rowsIn >= ROWS_TO_JUDGE && rowsOut > USELESS_SHARE * rowsIn) {
            restingFor = ROWS_TO_REST;
            rowsIn = 0;
            rowsOut = 0;
            nanoseconds = 0;
        }
    }
}
