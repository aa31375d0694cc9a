package dev.gluejdbc.execution.kept;

/**
 * What an operator takes in memory to work on rows.
 *
 * @param copies how many times it holds their values
 * @param bytesPerRow what it builds over them
 */
public record Footprint(int copies, int bytesPerRow) {
    public static final Footprint ROWS_ALONE = new Footprint(1, 0);

    long of(long rows, long bytes) {
        return copies * bytes + rows * bytesPerRow;
    }
}
