package dev.gluejdbc.execution.join;

import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.RowCollector;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.execution.rows.StoreReader;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs a join's phases: build, probe, and the build rows that are left over. */
public final class JoinNode implements Node {
    /**
     * The layouts that a probe works with.
     *
     * @param output the probe's columns first; a mark follows them
     */
    record Columns(List<Column> probe, List<Column> stored, List<Column> output) {}

    private final JoinShape shape;
    private final Node probe;
    private final Node build;
    private final List<Column> buildKeys;
    private final Columns columns;
    private final List<Column> layout;
    private final @Nullable KeptBuild kept;

    /**
     * Joins two nodes.
     *
     * @param buildKeys the column of {@code build} that holds each key
     * @param wanted what the parent reads; other columns are not copied
     * @param kept where the build side stays, if a later run of this join will have the same one
     */
    public JoinNode(
            JoinShape shape,
            Node probe,
            Node build,
            List<Column> buildKeys,
            Optional<Column> mark,
            List<Column> wanted,
            @Nullable KeptBuild kept) {
        this.kept = kept;
        this.shape = shape;
        this.probe = probe;
        this.build = build;
        this.buildKeys = buildKeys;
        List<Column> output =
                Layouts.union(Layouts.retain(wanted, probe.layout()), Layouts.retain(wanted, build.layout()));
        List<Column> read = Layouts.retain(Layouts.union(output, shape.pairColumns()), build.layout());
        this.columns = new Columns(probe.layout(), Layouts.union(buildKeys, read), output);
        this.layout = Layouts.union(output, mark.stream().toList());
    }

    @Override
    public List<Column> layout() {
        return layout;
    }

    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        Reservation reservation = scheduler.context().memory().reservation("a hash join");
        CompletableFuture<Void> joined = kept == null
                ? collect(scheduler, hintsForBuild(hints), reservation)
                        .thenCompose(rows -> rows.size() == 0 && shape.dropsUnmatchedProbeRows()
                                ? CompletableFuture.completedFuture(null)
                                : probe(index(rows, scheduler, reservation), scheduler, hints, downstream, reservation))
                : buildOnce(kept, scheduler)
                        .thenCompose(side -> probe(side, scheduler, hints, downstream, reservation));
        return joined.whenComplete((done, failure) -> reservation.close());
    }

    /** It takes no hints, which hold for one round only. */
    private CompletableFuture<BuildSide> buildOnce(KeptBuild place, Scheduler scheduler) {
        return place.side().map(CompletableFuture::completedFuture).orElseGet(() -> {
            Reservation memory = scheduler.context().memory().reservation("a hash join in a recursive query");
            return collect(scheduler, List.of(), memory)
                    .thenApply(rows -> index(rows, scheduler, memory))
                    .whenComplete((side, failure) -> {
                        if (failure == null) {
                            place.keep(side);
                        } else {
                            memory.close();
                        }
                    });
        });
    }

    private CompletableFuture<RowStore> collect(Scheduler scheduler, List<Hint> hints, Reservation memory) {
        RowCollector collector = new RowCollector(columns.stored(), build.layout(), memory);
        return build.run(scheduler, hints, Downstream.to(collector)).thenApply(done -> collector.finish());
    }

    private BuildSide index(RowStore rows, Scheduler scheduler, Reservation memory) {
        boolean matchesNulls = shape.keys().stream().anyMatch(JoinKey::nullSafe);
        JoinTable table = new JoinTable(
                rows, Layouts.positions(buildKeys, columns.stored()), matchesNulls, memory, scheduler.cancellation());
        return new BuildSide(
                table,
                BoundIndex.of(table, shape, columns.stored(), memory, scheduler.cancellation())
                        .orElse(null),
                memory);
    }

    private CompletableFuture<Void> probe(
            BuildSide side, Scheduler scheduler, List<Hint> hints, Downstream downstream, Reservation reservation) {
        JoinTable table = side.table();
        RowStore rows = table.rows();
        BuildMatches matches =
                shape.buildRows() == JoinShape.Leftover.NONE ? null : new BuildMatches(table, reservation);
        CompletableFuture<Void> probed = probe.run(
                scheduler,
                // A set of the keys would cost each round a pass over all rows.
                kept == null ? hintsForProbe(hints, table) : List.of(),
                downstream.through(() -> new Probe(shape, table, side.bounds(), matches, columns)));
        if (matches == null) {
            return probed;
        }
        return probed.thenCompose(done -> {
            matches.finish();
            return scheduler.runEach(rows.chunks().size(), chunk -> leftoverRows(rows, matches, chunk), downstream);
        });
    }

    /** A side takes hints from above only if dropping its rows cannot turn the other side's into unmatched ones. */
    private List<Hint> hintsForBuild(List<Hint> hints) {
        if (!shape.dropsUnmatchedProbeRows()) {
            return List.of();
        }
        List<Hint> passed = new ArrayList<>(Hint.about(hints, build.layout()));
        if (shape.dropsUnmatchedBuildRows()) {
            // What is known of a probe key holds for the build key that must equal it.
            for (JoinKey key : shape.keys()) {
                if (key.probe() instanceof Column probeKey) {
                    passed.addAll(Hint.renamed(hints, List.of(probeKey), List.of(key.build())));
                }
            }
        }
        return passed;
    }

    private List<Hint> hintsForProbe(List<Hint> hints, JoinTable table) {
        List<Hint> passed = new ArrayList<>();
        for (int index = 0; index < shape.keys().size() && shape.dropsUnmatchedProbeRows(); index++) {
            JoinKey key = shape.keys().get(index);
            if (key.probe() instanceof Column column && !(key.nullSafe() && table.hasNullKey(index))) {
                table.valuesOf(index).ifPresent(values -> passed.add(new Hint(column, values)));
            }
        }
        if (shape.dropsUnmatchedBuildRows()) {
            passed.addAll(Hint.about(hints, probe.layout()));
        }
        return passed;
    }

    private Iterator<Batch> leftoverRows(RowStore rows, BuildMatches matches, int chunk) {
        int[] addresses = matches.rowsOf(chunk, shape.buildRows() == JoinShape.Leftover.MATCHED);
        if (addresses.length == 0) {
            return Collections.emptyIterator();
        }
        StoreReader reader =
                new StoreReader(rows, Layouts.positions(Layouts.retain(layout, build.layout()), columns.stored()));
        Vector[] vectors = new Vector[layout.size()];
        int probeWidth = vectors.length - reader.width();
        for (int index = 0; index < probeWidth; index++) {
            vectors[index] = DictionaryVector.constant(layout.get(index).type(), null);
        }
        reader.read(addresses, addresses.length, false, vectors, probeWidth);
        return List.of(new Batch(addresses.length, vectors)).iterator();
    }
}
