package dev.gluejdbc.catalog;

import dev.gluejdbc.spi.ValueRange;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import dev.gluejdbc.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows that have been copied to be kept. A segment never changes, so scans hand out its batch as it is. */
record Segment(Batch batch, List<ValueRange> ranges, long bytes) {
    /** The headers of a vector and its arrays, and its range. */
    private static final int OVERHEAD_PER_COLUMN = 160;

    /** What a copy of the batches, whose columns are flat, would take. */
    static long bytesOf(List<Type> types, List<Batch> parts) {
        long bytes = (long) OVERHEAD_PER_COLUMN * types.size();
        int rows = rowsOf(parts);
        for (int column = 0; column < types.size(); column++) {
            Type type = types.get(column);
            // The arrays within a nested vector grow by doubling.
            bytes += FlatVector.of(type).slotBytes() * rows + contentBytes(parts, column) * (type.isNested() ? 2 : 1);
        }
        return bytes;
    }

    /** Copies the batches, whose columns are flat, into one. */
    static Segment copyOf(List<Type> types, List<Batch> parts, long bytes) {
        int rows = rowsOf(parts);
        Vector[] columns = new Vector[types.size()];
        List<ValueRange> ranges = new ArrayList<>();
        for (int column = 0; column < columns.length; column++) {
            FlatVector copy = FlatVector.of(types.get(column));
            copy.reset(rows);
            if (copy instanceof BytesVector strings) {
                strings.makeRoom(contentBytes(parts, column));
            }
            int row = 0;
            for (Batch part : parts) {
                copy.copyRange((FlatVector) part.column(column), 0, row, part.size());
                row += part.size();
            }
            columns[column] = copy;
            // The bounds of strings and nested values would be second copies of values of any length.
            ranges.add(
                    copy instanceof BytesVector || types.get(column).isNested()
                            ? ValueRange.UNKNOWN
                            : rangeOf(copy, rows));
        }
        return new Segment(new Batch(rows, columns), List.copyOf(ranges), bytes);
    }

    int size() {
        return batch.size();
    }

    /** The column after the last is the rowid, which starts at {@code firstRow}. */
    Batch select(List<Integer> columns, long firstRow) {
        return new Batch(
                batch.size(),
                columns.stream()
                        .map(column -> column < ranges.size() ? batch.column(column) : rowIds(firstRow))
                        .toArray(Vector[]::new));
    }

    ValueRange range(int column, long firstRow) {
        return column < ranges.size()
                ? ranges.get(column)
                : new ValueRange(firstRow, firstRow + size() - 1, false, true);
    }

    private Vector rowIds(long first) {
        LongVector ids = (LongVector) FlatVector.of(SimpleType.BIGINT);
        ids.reset(size());
        Arrays.setAll(ids.values(), row -> first + row);
        return ids;
    }

    private static int rowsOf(List<Batch> parts) {
        return parts.stream().mapToInt(Batch::size).sum();
    }

    private static long contentBytes(List<Batch> parts, int column) {
        long bytes = 0;
        for (Batch part : parts) {
            FlatVector values = (FlatVector) part.column(column);
            for (int row = 0; row < part.size(); row++) {
                bytes += values.contentBytes(row);
            }
        }
        return bytes;
    }

    private static ValueRange rangeOf(FlatVector values, int rows) {
        int least = -1;
        int greatest = -1;
        for (int row = 0; row < rows; row++) {
            if (values.isNull(row)) {
                continue;
            }
            if (least < 0 || values.compare(row, values, least) < 0) {
                least = row;
            }
            if (greatest < 0 || values.compare(row, values, greatest) > 0) {
                greatest = row;
            }
        }
        return least < 0
                ? ValueRange.of(null)
                : new ValueRange(values.get(least), values.get(greatest), values.nulls() != null, true);
    }
}
