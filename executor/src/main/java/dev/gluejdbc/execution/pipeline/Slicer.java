package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.RowWidth;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a batch of wide rows into smaller ones, before a step that would copy 2,048 of them. */
final class Slicer implements Operator {
    private static final int MAX_BYTES = 4 << 20;

    private final Slices slices;

    /** Set while rows are left of a batch that does not fit. */
    private @Nullable Batch wide;

    private int position;

    Slicer(List<Type> types) {
        slices = new Slices(types);
    }

    @Override
    public void accept(Batch batch) {
        slices.start(batch);
        wide = RowWidth.of(batch).rowsIn(MAX_BYTES) < batch.size() ? batch : null;
        position = 0;
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = wide;
        if (batch == null) {
            return slices.take(Batch.MAX_ROWS);
        }
        // Row by row, since the wide ones may all be together.
        int start = position;
        for (long bytes = 0; position < batch.size() && bytes < MAX_BYTES; position++) {
            bytes += RowWidth.of(batch, position).bytes();
        }
        wide = position < batch.size() ? batch : null;
        return slices.take(position - start);
    }
}
