package dev.gluejdbc.execution.kept;

import dev.gluejdbc.execution.pipeline.RowCollector;
import dev.gluejdbc.execution.pipeline.Sink;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.Batch;
import java.util.ArrayList;
import java.util.List;

/** Keeps rows in memory until its workspace is full, and writes the later ones to disk. */
final class RowKeeper implements Sink {
    private final List<Column> kept;
    private final Footprint footprint;
    private final Workspace space;
    private final RowCollector collector;
    private final Spiller spiller;

    /** For what the operator will build over the rows, so that others do not take it meanwhile. */
    private final Reservation promised;

    private final List<Lane> lanes = new ArrayList<>();
    private volatile boolean isFull;

    RowKeeper(List<Column> kept, List<Column> layout, Footprint footprint, Workspace space) {
        this.kept = kept;
        this.footprint = footprint;
        this.space = space;
        collector = new RowCollector(kept, layout, space.reservation());
        spiller = new Spiller(kept, layout, Division.NONE, space);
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
            lane.held.chunks().forEach(chunk -> stretches.add(new Stretch.InMemory(chunk)));
            stretches.addAll(lane.spilled.stretches());
        }
        lanes.clear();
        collector.close();
        spiller.close();
        promised.close();
        return new KeptRows(kept, stretches);
    }

    private final class Lane implements Intake {
        private final RowCollector.Lane held = collector.open();
        private final Spiller.Lane spilled = spiller.open();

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
            long growth = held.append(batch);
            promised.grow(footprint.of(batch.size(), growth) - growth);
        }

        @Override
        public void finish() {
            held.finish();
            spilled.finish();
        }
    }
}
