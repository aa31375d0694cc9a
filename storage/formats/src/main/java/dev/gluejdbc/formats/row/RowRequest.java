package dev.gluejdbc.formats.row;

import dev.gluejdbc.formats.BatchSize;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import java.util.List;
import java.util.Map;

/**
 * What is wanted of a file, or of a part of one.
 *
 * @param columns those that are stored in the file, in the table's order: no partition keys, no hidden columns
 * @param wanted indexes into {@code columns}, ascending; none if the rows are only counted
 * @param usedParts by index into {@code columns}, the type cut down to the struct members that the query reads. It is a
 *     hint: vectors keep the full type, and other members may be left NULL.
 * @param memory to grow before a buffer does; the caller closes it
 */
public record RowRequest(
        List<Field> columns, List<Integer> wanted, Map<Integer, Type> usedParts, Part part, Reservation memory) {
    /**
     * Where the bytes lie in their file. A byte order mark and a header can only be at its start, a footer at its end.
     *
     * @param firstLine the number that messages give the first line of the bytes
     */
    public record Part(boolean startsFile, boolean endsFile, long firstLine) {
        public static final Part WHOLE = new Part(true, true, 1);
    }

    /** The most rows that a batch should have. */
    public int batchRows() {
        return BatchSize.rowsOf(
                wanted.stream().map(column -> columns.get(column).type()));
    }

    /** Empty vectors for {@link RowParser#parse}. */
    public FlatVector[] newVectors() {
        return wanted.stream()
                .map(column -> FlatVector.of(columns.get(column).type()))
                .toArray(FlatVector[]::new);
    }
}
