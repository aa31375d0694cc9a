package dev.gluejdbc.execution.window;

import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.execution.rows.StoredColumn;
import dev.gluejdbc.expression.Column;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Stored rows with a position for each.
 *
 * @param batchRows see {@link RowStore#batchRows}
 * @param addresses where in the columns each position is; null for columns on disk, which are in order themselves
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Sequence(Map<Column, StoredColumn> columns, int size, int batchRows, int @Nullable [] addresses) {
    static Sequence of(RowStore store, List<Column> layout, int[] addresses) {
        Map<Column, StoredColumn> columns = new HashMap<>();
        layout.forEach(column -> columns.put(column, store.column(columns.size())));
        return new Sequence(columns, addresses.length, store.batchRows(), addresses);
    }

    boolean isOnDisk() {
        return addresses == null;
    }

    StoredColumn column(Column column) {
        return Objects.requireNonNull(columns.get(column));
    }

    int address(int position) {
        return addresses == null ? position : addresses[position];
    }

    /** A new array. */
    int[] addresses(int first, int count) {
        return addresses == null
                ? IntStream.range(first, first + count).toArray()
                : Arrays.copyOfRange(addresses, first, first + count);
    }
}
