package dev.gluejdbc.execution.kept;

import dev.gluejdbc.execution.pipeline.Sink;
import dev.gluejdbc.execution.rows.ColumnPicker;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes rows to disk in parts. Within a part they keep the order of their splits, however the workers raced. */
public final class Spiller implements Sink {
    private final List<Column> kept;
    private final List<Column> layout;
    private final Division division;
    private final Workspace space;
    private final Reservation buffers;
    private final Reservation index;
    private final List<Lane> lanes = new ArrayList<>();
    private final Queue<PartWriter> idle = new ConcurrentLinkedQueue<>();

    /** Keeps the {@code kept} columns of batches laid out as {@code layout}, which are what the division sees. */
    public Spiller(List<Column> kept, List<Column> layout, Division division, Workspace space) {
        this.kept = kept;
        this.layout = layout;
        this.division = division;
        this.space = space;
        buffers = space.reservation();
        index = space.reservation();
    }

    @Override
    public synchronized Lane open() {
        Lane lane = new Lane();
        lanes.add(lane);
        return lane;
    }

    /** The parts. To be called once, when the input has ended. */
    public synchronized List<KeptRows> finish() {
        List<List<Stretch>> parts = Stream.<List<Stretch>>generate(ArrayList::new)
                .limit(division.parts())
                .toList();
        lanes.forEach(lane ->
                lane.stretches.forEach(stretch -> parts.get(stretch.part()).add(stretch)));
        close();
        return parts.stream().map(part -> new KeptRows(kept, part)).toList();
    }

    /** Frees the buffers. What has been written stays. */
    synchronized void close() {
        lanes.clear();
        idle.clear();
        buffers.close();
    }

    /** The rows of one split. It costs nothing until it is given some. */
    public final class Lane implements Intake {
        private final List<Stretch.OnDisk> stretches = new ArrayList<>();
        private @Nullable PartWriter writer;

        private Lane() {}

        @Override
        public void add(Batch batch) {
            if (writer == null) {
                writer = Objects.requireNonNullElseGet(
                        idle.poll(), () -> new PartWriter(new ColumnPicker(kept, layout), division, space, buffers));
            }
            writer.add(batch, this::remember);
        }

        @Override
        public void finish() {
            if (writer != null) {
                writer.flush(this::remember);
                idle.add(writer);
                writer = null;
            }
        }

        private void remember(Stretch.OnDisk stretch) {
            index.grow(Stretch.OnDisk.HEAP_BYTES);
            stretches.add(stretch);
        }

        List<Stretch.OnDisk> stretches() {
            return stretches;
        }
    }
}
