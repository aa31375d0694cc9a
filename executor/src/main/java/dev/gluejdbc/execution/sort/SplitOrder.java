package dev.gluejdbc.execution.sort;

/** Whether a top-N's splits come in the table's order or against it. Ties are broken by the table's either way. */
public final class SplitOrder {
    private volatile boolean isReversed;

    /** The top-N's only scan says so before its first row. */
    public void reverse() {
        isReversed = true;
    }

    /** A number that grows in the table's order, for the split that comes as the given one. */
    int placeOf(int split) {
        return isReversed ? -split : split;
    }
}
