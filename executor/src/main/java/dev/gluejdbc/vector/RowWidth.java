package dev.gluejdbc.vector;

import dev.gluejdbc.type.Type;
import java.util.List;

/** What a row takes in memory. It decides how many rows are handled at once: a whole batch, unless they are wide. */
public record RowWidth(long bytes) {
    public static RowWidth average(long totalBytes, long rows) {
        return new RowWidth(rows == 0 ? 0 : (totalBytes + rows - 1) / rows);
    }

    /** Without the bytes of strings and the elements of lists, which the types do not tell. */
    public static RowWidth ofSlots(List<Type> types) {
        return new RowWidth(types.stream()
                .mapToLong(type -> FlatVector.of(type).slotBytes())
                .sum());
    }

    /** That of a copy of the batch, on average. A constant takes its whole size in each row. */
    public static RowWidth of(Batch batch) {
        long bytes = 0;
        for (int index = 0; index < batch.width(); index++) {
            Vector column = batch.column(index);
            bytes += batch.size() * column.slotBytes() + column.totalContentBytes(batch.size());
        }
        return average(bytes, batch.size());
    }

    /** That of a copy of one row. */
    public static RowWidth of(Batch batch, int row) {
        long bytes = 0;
        for (int index = 0; index < batch.width(); index++) {
            bytes += batch.column(index).slotBytes() + batch.column(index).contentBytes(row);
        }
        return new RowWidth(bytes);
    }

    /** How many such rows fit: at least one, and at most a batch. */
    public int rowsIn(long maxBytes) {
        return (int) Math.max(1, Math.min(Batch.MAX_ROWS, maxBytes / Math.max(1, bytes)));
    }
}
