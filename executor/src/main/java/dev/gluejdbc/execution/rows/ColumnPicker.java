package dev.gluejdbc.execution.rows;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Gatherer;
import java.util.List;

/** Takes some of a batch's columns, flat. For one thread; a result is valid until the next call. */
public final class ColumnPicker {
    private final int[] positions;
    private final Gatherer[] gatherers;
    private final FlatVector[] picked;

    public ColumnPicker(List<Column> wanted, List<Column> layout) {
        positions = Layouts.positions(wanted, layout);
        gatherers = Gatherer.of(Layouts.types(wanted));
        picked = new FlatVector[positions.length];
    }

    public FlatVector[] pick(Batch batch) {
        for (int index = 0; index < positions.length; index++) {
            picked[index] = gatherers[index].flatten(batch.column(positions[index]), batch.size());
        }
        return picked;
    }

    public FlatVector[] pick(Batch batch, int[] rows, int count) {
        for (int index = 0; index < positions.length; index++) {
            picked[index] = gatherers[index].gatherFlat(batch.column(positions[index]), rows, count);
        }
        return picked;
    }
}
