package dev.gluejdbc.execution.rows;

import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Vector;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** Turns addresses into vectors, for some columns of a store. For one thread; a result is valid until the next call. */
public final class StoreReader {
    private final StoredColumn[] columns;
    private final FlatVector[] buffers;

    public StoreReader(RowStore store, int[] positions) {
        this(Arrays.stream(positions).mapToObj(store::column).toList());
    }

    public StoreReader(List<StoredColumn> stored) {
        columns = stored.toArray(StoredColumn[]::new);
        buffers = Arrays.stream(columns)
                .map(column -> FlatVector.of(column.type()))
                .toArray(FlatVector[]::new);
    }

    public int width() {
        return columns.length;
    }

    /** Puts the vectors into {@code target}, from position {@code first} on. */
    public void read(int[] addresses, int count, boolean padded, Vector[] target, int first) {
        for (int index = 0; index < columns.length; index++) {
            target[first + index] = columns[index].gather(addresses, count, padded, buffers[index]);
        }
    }

    /** The rows at {@code addresses[from]} up to {@code addresses[to - 1]}, at most {@code batchRows} at a time. */
    public Iterator<Batch> batches(int[] addresses, int from, int to, int batchRows) {
        return new Iterator<>() {
            private int position = from;

            @Override
            public boolean hasNext() {
                return position < to;
            }

            @Override
            public Batch next() {
                int count = Math.min(to - position, batchRows);
                Vector[] vectors = new Vector[columns.length];
                read(Arrays.copyOfRange(addresses, position, position + count), count, false, vectors, 0);
                position += count;
                return new Batch(count, vectors);
            }
        };
    }
}
