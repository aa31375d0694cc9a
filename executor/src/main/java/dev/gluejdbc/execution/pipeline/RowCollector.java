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
import org.jspecify.annotations.Nullable;

/** Keeps some columns of all rows, in the order of their splits however the workers raced. */
public final class RowCollector implements Sink {
    private final List<Column> kept;
    private final List<Column> layout;
    private final Reservation reservation;
    private final List<Lane> lanes = new ArrayList<>();
    private final Queue<ColumnPicker> idlePickers = new ConcurrentLinkedQueue<>();

    public RowCollector(List<Column> kept, List<Column> layout, Reservation reservation) {
        this.kept = kept;
        this.layout = layout;
        this.reservation = reservation;
    }

    @Override
    public Lane open() {
        Lane lane = new Lane();
        lanes.add(lane);
        return lane;
    }

    /** To be called once, when the input has ended. */
    public RowStore finish() {
        List<Chunk> chunks =
                lanes.stream().flatMap(lane -> lane.chunks().stream()).toList();
        close();
        return RowStore.packed(Layouts.types(kept), chunks, reservation);
    }

    /** For a caller that has taken the chunks from the lanes. */
    public void close() {
        lanes.clear();
    }

    /** The rows of one split. */
    public final class Lane implements Intake {
        private final ChunkWriter writer = new ChunkWriter(Layouts.types(kept), reservation);
        private @Nullable ColumnPicker picker;

        private Lane() {}

        @Override
        public void add(Batch batch) {
            append(batch);
        }

        /** Returns how many more bytes it has reserved. */
        public long append(Batch batch) {
            if (picker == null) {
                picker = Objects.requireNonNullElseGet(idlePickers.poll(), () -> new ColumnPicker(kept, layout));
            }
            return writer.append(picker.pick(batch), batch.size());
        }

        @Override
        public void finish() {
            if (picker != null) {
                idlePickers.add(picker);
                picker = null;
            }
        }

        public List<Chunk> chunks() {
            return writer.chunks();
        }
    }
}
