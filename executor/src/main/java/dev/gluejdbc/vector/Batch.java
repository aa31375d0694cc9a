package dev.gluejdbc.vector;

/** Up to {@link #MAX_ROWS} rows, column by column. It may have rows and no columns, as for {@code count(*)}. */
public final class Batch {
    /** Small enough for a few columns to stay in the processor's cache, large enough to repay a call per column. */
    public static final int MAX_ROWS = 2048;

    private final Vector[] columns;
    private final int size;

    public Batch(int size, Vector... columns) {
        this.columns = columns;
        this.size = size;
    }

    public int size() {
        return size;
    }

    public int width() {
        return columns.length;
    }

    public Vector column(int index) {
        return columns[index];
    }
}
