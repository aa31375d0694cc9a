package dev.gluejdbc.execution.sort;

import dev.gluejdbc.execution.kept.Footprint;
import dev.gluejdbc.execution.kept.KeptRows;
import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.SortKey;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Runs an operator that needs rows of equal keys together. If its input outgrows memory, that is divided on disk into
 * ranges of the keys, which the operator is given one after the other and in order. Nothing is left to merge.
 *
 * @param purpose see {@link Workspace#Workspace}
 * @param inMemory works on a range, or on all rows, and reserves in the workspace
 * @param oneKey works on more rows than fit, all of which have the same key
 */
public record RangeByRange(
        Scheduler scheduler,
        Downstream downstream,
        String purpose,
        List<SortKey> keys,
        Footprint footprint,
        BiFunction<RowStore, Workspace, CompletableFuture<Void>> inMemory,
        Function<KeptRows, CompletableFuture<Void>> oneKey) {

    public CompletableFuture<Void> run(Node input, List<Hint> hints, List<Column> stored) {
        Workspace space = new Workspace(scheduler, purpose);
        return space.during(() -> space.keep(input, hints, stored, footprint).thenCompose(rows -> {
            if (rows.isInMemory()) {
                return inMemory.apply(rows.store(space), space);
            }
            return keys.isEmpty() ? oneKey.apply(rows) : divide(rows, space);
        }));
    }

    /** @param former is closed once the rows have been read */
    private CompletableFuture<Void> divide(KeptRows rows, Workspace former) {
        Workspace space = new Workspace(scheduler, purpose);
        return space.during(() -> {
            RangeBounds bounds = new RangeBounds(rows, keys, former.partsFor(rows, footprint), former);
            return former.during(() -> space.divide(rows, List.of(), bounds.division()))
                    .thenCompose(parts -> downstream.inTurn(
                            IntStream.range(0, parts.size())
                                    .filter(part -> parts.get(part).size() > 0)
                                    .boxed()
                                    .toList(),
                            part -> runPart(parts.get(part), RangeBounds.holdsOneKey(part))));
        });
    }

    private CompletableFuture<Void> runPart(KeptRows rows, boolean holdsOneKey) {
        Workspace space = new Workspace(scheduler, purpose);
        return space.during(() -> {
            if (rows.fit(space, footprint)) {
                return rows.load(space, footprint).thenCompose(store -> inMemory.apply(store, space));
            }
            return holdsOneKey ? oneKey.apply(rows) : divide(rows, space);
        });
    }
}
