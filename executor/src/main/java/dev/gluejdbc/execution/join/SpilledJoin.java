package dev.gluejdbc.execution.join;

import dev.gluejdbc.execution.hash.KeySet;
import dev.gluejdbc.execution.hash.KeyValues;
import dev.gluejdbc.execution.kept.Division;
import dev.gluejdbc.execution.kept.Footprint;
import dev.gluejdbc.execution.kept.KeptRows;
import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.rows.Chunk;
import dev.gluejdbc.type.Type;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * A join whose build side outgrew memory. Both sides are divided on disk by the hash of their keys, and joined part by part.
 * A part that hashing cannot shrink, as with one frequent key or none at all, is loaded in slices, and each slice meets all
 * of the part's probe rows.
 */
final class SpilledJoin {
    private final JoinShape shape;
    private final JoinColumns columns;
    private final Footprint footprint;
    private final Scheduler scheduler;
    private final Downstream downstream;
    private boolean hasNullKey;

    SpilledJoin(JoinShape shape, JoinColumns columns, Scheduler scheduler, Downstream downstream) {
        this.shape = shape;
        this.columns = columns;
        this.scheduler = scheduler;
        this.downstream = downstream;
        footprint = BuildSide.footprint(shape);
    }

    /** @param former holds the build rows, and is closed as soon as they have moved */
    CompletableFuture<Void> run(KeptRows build, Workspace former, Node probe, List<Hint> hints) {
        hasNullKey = shape.marksByKey() && hasNullKey(build, 0);
        Workspace space = new Workspace(scheduler, JoinNode.PURPOSE);
        return space.during(() -> {
            List<Hint> passed = JoinHints.forProbe(shape, columns, hints, key -> keysOf(build, key, space));
            return divide(build, former, probe, passed, 0, space);
        });
    }

    private Optional<KeySet> keysOf(KeptRows build, int key, Workspace space) {
        if (shape.keys().get(key).nullSafe() && hasNullKey(build, key)) {
            return Optional.empty();
        }
        int position = columns.keyPositions()[key];
        long maxBytes = space.memory().share() / 2 / shape.keys().size();
        Type type = columns.buildKeys().get(key).type();
        return KeySet.of(
                new KeyValues(type, chunks(build, position), position, build.size(), maxBytes), space.reservation());
    }

    private boolean hasNullKey(KeptRows build, int key) {
        int position = columns.keyPositions()[key];
        return StreamSupport.stream(chunks(build, position).spliterator(), false)
                .anyMatch(chunk -> chunk.column(position).nulls() != null);
    }

    private static Iterable<Chunk> chunks(KeptRows build, int lastPosition) {
        return build.narrowedTo(lastPosition + 1).chunks();
    }

    private CompletableFuture<Void> divide(
            KeptRows build, Workspace former, Node probe, List<Hint> hints, int level, Workspace space) {
        int parts = shape.keys().isEmpty() ? 1 : former.partsFor(build, footprint);
        long size = build.size();
        Division ofBuild = Division.byHash(columns.buildKeys(), columns.stored(), parts, level);
        Division ofProbe =
                Division.byHash(shape.keys().stream().map(JoinKey::probe).toList(), probe.layout(), parts, level);
        return former.during(() -> space.divide(build, List.of(), ofBuild))
                .thenCompose(builds -> space.divide(probe, hints, ofProbe)
                        .thenCompose(probes -> downstream.inTurn(
                                IntStream.range(0, parts).boxed().toList(),
                                part -> joinPart(builds.get(part), probes.get(part), size, level))));
    }

    private CompletableFuture<Void> joinPart(KeptRows build, KeptRows probe, long sizeOfWhole, int level) {
        boolean givesRows = (build.size() > 0 || !shape.dropsUnmatchedProbeRows())
                && (probe.size() > 0 || !shape.dropsUnmatchedBuildRows());
        if (!givesRows) {
            return CompletableFuture.completedFuture(null);
        }
        Workspace space = new Workspace(scheduler, JoinNode.PURPOSE);
        return space.during(() -> !build.fit(space, footprint) && build.size() <= sizeOfWhole / 2
                ? divide(build, new Workspace(scheduler, JoinNode.PURPOSE), probe, List.of(), level + 1, space)
                : joinSlices(build, probe, null, space));
    }

    /** Each slice is cut when its turn comes, since other statements change how much room there is. */
    private CompletableFuture<Void> joinSlices(
            KeptRows build, KeptRows probe, @Nullable CarriedMatches earlier, Workspace space) {
        Workspace own = new Workspace(scheduler, JoinNode.PURPOSE);
        KeptRows.Cut cut = build.cutToFit(own, footprint);
        boolean isLast = cut.rest().size() == 0;
        CarriedMatches carried = earlier == null && !isLast && shape.probeRows() != JoinShape.Leftover.NONE
                ? new CarriedMatches(probe.size(), space.reservation())
                : earlier;
        Node input = carried == null ? probe : probe.numberedAs(CarriedMatches.ROW_NUMBER);
        Portion portion = new Portion(true, hasNullKey, carried, isLast);
        return own.during(() -> cut.first()
                        .load(own, footprint)
                        .thenCompose(rows -> BuildSide.index(shape, columns, rows, own)
                                .probe(input, List.of(), portion, own, downstream)))
                .thenCompose(done -> downstream.inTurn(
                        isLast ? List.<KeptRows>of() : List.of(cut.rest()),
                        rest -> joinSlices(rest, probe, carried, space)));
    }
}
