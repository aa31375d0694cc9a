package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.execution.rows.Chunk;
import dev.gluejdbc.execution.rows.ChunkWriter;
import dev.gluejdbc.execution.rows.ColumnPicker;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Keeps some columns of all rows, in the order of their splits however the workers raced. */
public final class RowCollector implements Sink {
    private final List<Column> kept;
    private final List<Column> layout;
    private final Reservation reservation;
    private final List<ChunkWriter> writers = new ArrayList<>();
    private final Queue<ColumnPicker> idlePickers = new ConcurrentLinkedQueue<>();

    public RowCollector(List<Column> kept, List<Column> layout, Reservation reservation) {
        this.kept = kept;
        this.layout = layout;
        this.reservation = reservation;
    }

    @Override
    public Intake open() {
        ChunkWriter writer = new ChunkWriter(Layouts.types(kept), reservation);
        writers.add(writer);
        ColumnPicker picker = Objects.requireNonNullElseGet(idlePickers.poll(), () -> new ColumnPicker(kept, layout));
        return new Intake() {
            @Override
            public void add(Batch batch) {
                writer.append(picker.pick(batch), batch.size());
            }

            @Override
            public void finish() {
                idlePickers.add(picker);
            }
        };
    }

    /** To be called once, when the input has ended. */
    public RowStore finish() {
        List<Chunk> chunks =
                writers.stream().flatMap(writer -> writer.chunks().stream()).toList();
        writers.clear();
        return RowStore.packed(Layouts.types(kept), chunks, reservation);
    }
}
