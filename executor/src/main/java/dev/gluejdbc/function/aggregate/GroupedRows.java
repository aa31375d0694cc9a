package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;

/** Rows kept for many groups. All groups share one vector for each column, in which each group is a linked list. */
final class GroupedRows {
    private final FlatVector[] columns;
    private int size;

    /** For each row, the one before it in its group. */
    private int[] previous = {};

    private int[] lasts = {};
    private int[] counts = {};

    GroupedRows(List<Type> types) {
        columns = types.stream().map(FlatVector::of).toArray(FlatVector[]::new);
    }

    void ensureGroups(int count) {
        lasts = Growth.atLeast(lasts, count);
        counts = Growth.atLeast(counts, count);
    }

    FlatVector[] columns() {
        return columns;
    }

    void announceGrowthTo(LongConsumer listener) {
        Arrays.stream(columns).forEach(column -> column.announceGrowthTo(listener));
    }

    int size() {
        return size;
    }

    int sizeOf(int group) {
        return counts[group];
    }

    /** Copies a row, of which any further columns are left out, and returns its number. */
    int append(int group, FlatVector[] source, int row) {
        previous = Growth.atLeast(previous, size + 1L);
        for (int column = 0; column < columns.length; column++) {
            columns[column].grow(previous.length);
            columns[column].copy(source[column], row, size);
        }
        previous[size] = lasts[group];
        lasts[group] = size;
        counts[group]++;
        return size++;
    }

    void appendAll(int group, GroupedRows source, int sourceGroup) {
        for (int row : source.rowsOf(sourceGroup)) {
            append(group, source.columns, row);
        }
    }

    /** The numbers of a group's rows in the order in which they came, in a new array. */
    int[] rowsOf(int group) {
        int[] rows = new int[counts[group]];
        int row = lasts[group];
        for (int index = rows.length - 1; index >= 0; index--) {
            rows[index] = row;
            row = previous[row];
        }
        return rows;
    }

    long retainedBytes() {
        long bytes = ((long) previous.length + lasts.length + counts.length) * Integer.BYTES;
        for (FlatVector column : columns) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }
}
