package dev.gluejdbc.execution.aggregate;

import dev.gluejdbc.execution.kept.Division;
import dev.gluejdbc.execution.kept.KeptRows;
import dev.gluejdbc.execution.kept.Spiller;
import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.execution.pipeline.PooledSink;
import dev.gluejdbc.execution.pipeline.Sink;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.vector.Batch;
import java.util.List;

/**
 * Has each worker aggregate its rows until the workspace is full. Later rows go to disk as they are, divided by the hash of
 * their keys, so no aggregate needs a stored form of its state.
 */
final class AggregationSink implements Sink {
    private static final int PARTS = 32;

    private final Workspace space;
    private final PooledSink<PartialAggregation> workers;
    private final Spiller spiller;
    private volatile boolean isFull;

    /** @param level see {@link Division#byHash} */
    AggregationSink(Aggregate plan, List<Column> layout, int level, Workspace space) {
        this.space = space;
        workers = new PooledSink<>(() -> new PartialAggregation(plan, layout, space, this::checkRoom));
        spiller = new Spiller(
                Layouts.retain(layout, Plans.columnsNamedBy(plan)),
                layout,
                Division.byHash(plan.groups(), layout, space.affordableParts(PARTS), level),
                space);
    }

    private void checkRoom(Groups groups) {
        // The tables grow by doubling, so they stop a little early. One group gains nothing from being divided.
        if (groups.size() > 1 && !space.hasRoomFor(space.memory().used() / 2)) {
            isFull = true;
        }
    }

    @Override
    public Intake open() {
        Intake aggregated = workers.open();
        Intake spilled = spiller.open();
        return new Intake() {
            @Override
            public void add(Batch batch) {
                (isFull ? spilled : aggregated).add(batch);
            }

            @Override
            public void finish() {
                aggregated.finish();
                spilled.finish();
            }
        };
    }

    /** To be called when the input has ended. */
    List<Groups> groups() {
        return workers.states().stream().map(PartialAggregation::finish).toList();
    }

    /** The rows that are in no group yet, by part; no parts if there are none. To be called once, when the input has ended. */
    List<KeptRows> overflow() {
        List<KeptRows> parts = spiller.finish();
        return parts.stream().allMatch(part -> part.size() == 0) ? List.of() : parts;
    }
}
