package dev.gluejdbc.execution.kept;

import dev.gluejdbc.execution.pipeline.Sink;
import dev.gluejdbc.execution.rows.ChunkWriter;
import dev.gluejdbc.execution.rows.ColumnPicker;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Keeps rows in memory until its workspace is full, and writes the later ones to disk. */
final class RowKeeper implements Sink {
    private final List<Column> kept;
    private final List<Column> layout;
    private final Footprint footprint;
    private final Workspace space;
    private final Spiller spiller;
    private final Reservation chunks;

    /** For what the operator will build over the rows, so that others do not take it meanwhile. */
    private final Reservation promised;

    private final List<Lane> lanes = new ArrayList<>();
    private final Queue<ColumnPicker> idlePickers = new ConcurrentLinkedQueue<>();
    private volatile boolean isFull;

    RowKeeper(List<Column> kept, List<Column> layout, Footprint footprint, Workspace space) {
        this.kept = kept;
        this.layout = layout;
        this.footprint = footprint;
        this.space = space;
        spiller = new Spiller(kept, layout, Division.NONE, space);
        chunks = space.reservation();
        promised = space.reservation();
    }

    @Override
    public Intake open() {
        Lane lane = new Lane();
        lanes.add(lane);
        return lane;
    }

    /** To be called once, when the input has ended. */
    KeptRows finish() {
        List<Stretch> stretches = new ArrayList<>();
        for (Lane lane : lanes) {
            lane.writer.chunks().forEach(chunk -> stretches.add(new Stretch.InMemory(chunk)));
            stretches.addAll(lane.spilled.stretches());
        }
        lanes.clear();
        spiller.finish();
        promised.close();
        return new KeptRows(kept, stretches);
    }

    private final class Lane implements Intake {
        private final ChunkWriter writer = new ChunkWriter(Layouts.types(kept), chunks);
        private final Spiller.Lane spilled = spiller.open();
        private @Nullable ColumnPicker picker;

        @Override
        public void add(Batch batch) {
            if (!isFull && !space.hasRoomFor(footprint.of(batch.size(), 0) + 1)) {
                isFull = true;
                promised.close();
            }
            if (isFull) {
                spilled.add(batch);
                return;
            }
            if (picker == null) {
                picker = Objects.requireNonNullElseGet(idlePickers.poll(), () -> new ColumnPicker(kept, layout));
            }
            long growth = writer.append(picker.pick(batch), batch.size());
            promised.grow(footprint.of(batch.size(), growth) - growth);
        }

        @Override
        public void finish() {
            spilled.finish();
            if (picker != null) {
                idlePickers.add(picker);
            }
        }
    }
}
