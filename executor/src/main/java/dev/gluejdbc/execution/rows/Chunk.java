package dev.gluejdbc.execution.rows;

import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import java.util.Arrays;
import java.util.List;

/** Up to a batch of rows in vectors of its own. */
public final class Chunk {
    private final FlatVector[] columns;
    private int size;

    public Chunk(List<Type> types) {
        columns = types.stream().map(FlatVector::of).toArray(FlatVector[]::new);
    }

    /** Takes over vectors that nobody else will change. */
    public Chunk(FlatVector[] columns, int size) {
        this.columns = columns;
        this.size = size;
    }

    public int size() {
        return size;
    }

    public int room() {
        return Batch.MAX_ROWS - size;
    }

    public FlatVector column(int index) {
        return columns[index];
    }

    public FlatVector[] columns(int[] indexes) {
        return Arrays.stream(indexes).mapToObj(this::column).toArray(FlatVector[]::new);
    }

    public FlatVector[] columns() {
        return columns;
    }

    /** Copies rows that fit the {@link #room}. */
    public void append(FlatVector[] source, int from, int count) {
        // Powers of two, so that doubling ends at exactly a batch.
        int capacity = Integer.highestOneBit(2 * (size + count) - 1);
        for (int index = 0; index < columns.length; index++) {
            columns[index].grow(capacity);
            columns[index].copyRange(source[index], from, size, count);
        }
        size += count;
    }

    /** Rows {@code from} up to {@code to - 1}; this very chunk if they are all. */
    public Chunk slice(List<Type> types, int from, int to) {
        if (to - from == size) {
            return this;
        }
        Chunk slice = new Chunk(types);
        slice.append(columns, from, to - from);
        return slice;
    }

    public Batch asBatch() {
        return new Batch(size, columns);
    }

    public long retainedBytes() {
        long bytes = 0;
        for (FlatVector column : columns) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }
}
