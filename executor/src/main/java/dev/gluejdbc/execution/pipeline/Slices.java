package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.Gatherer;
import dev.gluejdbc.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Hands out the rows of a batch some at a time. A slice is valid until the next is taken. */
public final class Slices {
    private final List<Type> types;
    private Gatherer @Nullable [] gatherers;
    private @Nullable Batch input;
    private int position;

    public Slices(List<Type> types) {
        this.types = types;
    }

    public void start(Batch batch) {
        input = batch;
        position = 0;
    }

    /** The next rows, or null after the last. A batch that is taken whole is not copied. */
    public @Nullable Batch take(int maxRows) {
        Batch batch = input;
        if (batch == null) {
            return null;
        }
        int start = position;
        position = Math.min(batch.size(), start + maxRows);
        if (position == batch.size()) {
            input = null;
        }
        return position - start == batch.size()
                ? batch
                : gather(batch, IntStream.range(start, position).toArray());
    }

    private Batch gather(Batch batch, int[] rows) {
        Gatherer[] own = gatherers == null ? Gatherer.of(types) : gatherers;
        gatherers = own;
        Vector[] columns = new Vector[own.length];
        Arrays.setAll(columns, column -> own[column].gather(batch.column(column), rows, rows.length));
        return new Batch(rows.length, columns);
    }
}
