package dev.gluejdbc.execution.join;

import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.expression.Column;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a join's phases: build, probe, and the build rows that are left over. */
public final class JoinNode implements Node {
    static final String PURPOSE = "a hash join";

    private final JoinShape shape;
    private final Node probe;
    private final Node build;
    private final JoinColumns columns;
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

        List<Column> output =
                Layouts.union(Layouts.retain(wanted, probe.layout()), Layouts.retain(wanted, build.layout()));
        List<Column> read = Layouts.retain(Layouts.union(output, shape.pairColumns()), build.layout());
        this.columns = new JoinColumns(probe.layout(), Layouts.union(buildKeys, read), buildKeys, output);
        this.layout = Layouts.union(output, mark.stream().toList());
    }

    @Override
    public List<Column> layout() {
        return layout;
    }

    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        Optional<BuildSide> built = kept == null ? Optional.empty() : kept.side();
        if (built.isPresent()) {
            return probeKept(built.get(), scheduler, downstream);
        }
        Workspace space = new Workspace(scheduler, PURPOSE);
        // Hints hold for one round only.
        List<Hint> forBuild = kept == null ? JoinHints.forBuild(shape, build.layout(), hints) : List.of();
        Supplier<CompletableFuture<Void>> work = () -> space.keep(
                        build, forBuild, columns.stored(), BuildSide.footprint(shape))
                .thenCompose(rows -> rows.isInMemory()
                        ? join(rows.store(space), hints, space, downstream)
                        : new SpilledJoin(shape, columns, scheduler, downstream).run(rows, space, probe, hints));
        if (kept == null) {
            return space.during(work);
        }
        kept.own(space);
        return work.get();
    }

    private CompletableFuture<Void> join(RowStore rows, List<Hint> hints, Workspace space, Downstream downstream) {
        if (kept == null && rows.size() == 0 && shape.dropsUnmatchedProbeRows()) {
            return CompletableFuture.completedFuture(null);
        }
        BuildSide side = BuildSide.index(shape, columns, rows, space);
        if (kept != null) {
            kept.keep(side);
            return probeKept(side, space.scheduler(), downstream);
        }
        JoinTable table = side.table();
        List<Hint> forProbe = JoinHints.forProbe(
                shape,
                columns,
                hints,
                key -> shape.keys().get(key).nullSafe() && table.hasNullKey(key)
                        ? Optional.empty()
                        : table.valuesOf(key));
        return side.probe(probe, forProbe, Portion.WHOLE, space, downstream);
    }

    /** Without hints, since a set of the keys would cost each round a pass over all rows. */
    private CompletableFuture<Void> probeKept(BuildSide side, Scheduler scheduler, Downstream downstream) {
        Workspace round = new Workspace(scheduler, PURPOSE);
        // Each round makes up its own columns for computed keys.
        BuildSide own = new BuildSide(shape, columns, side.table(), side.bounds());
        return round.during(() -> own.probe(probe, List.of(), Portion.WHOLE, round, downstream));
    }
}
