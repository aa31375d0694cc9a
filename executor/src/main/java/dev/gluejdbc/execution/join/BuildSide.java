package dev.gluejdbc.execution.join;

import dev.gluejdbc.execution.kept.Footprint;
import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.execution.rows.StoreReader;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.type.Form;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.Vector;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A join's indexed rows, which a probe side can stream past. */
record BuildSide(
        JoinShape shape,
        JoinColumns columns,
        JoinTable table,
        @Nullable BoundIndex bounds) {
    /** One integer key mostly gets a bitmap, and there is room to spare if it does not. */
    private static final int BYTES_PER_ROW_OF_ONE_LONG = 32;

    private static final int BYTES_PER_ROW = 40;
    private static final int BYTES_PER_KEY = 12;
    private static final int BYTES_PER_BOUND = 24;

    /** A hash table holds a copy of the keys, which counts where they can be long. */
    static Footprint footprint(JoinShape shape) {
        List<Form> forms =
                shape.keys().stream().map(key -> key.build().type().form()).toList();
        int index = forms.equals(List.of(Form.LONG))
                ? BYTES_PER_ROW_OF_ONE_LONG
                : BYTES_PER_ROW + BYTES_PER_KEY * forms.size();
        boolean hasLongKeys = !Collections.disjoint(forms, Set.of(Form.BYTES, Form.LIST, Form.STRUCT));
        return new Footprint(
                hasLongKeys ? 2 : 1, index + BYTES_PER_BOUND * shape.bounds().size());
    }

    static BuildSide index(JoinShape shape, JoinColumns columns, RowStore rows, Workspace space) {
        boolean matchesNulls = shape.keys().stream().anyMatch(JoinKey::nullSafe);
        JoinTable table = new JoinTable(rows, columns.keyPositions(), matchesNulls, space);
        Optional<BoundIndex> bounds = BoundIndex.of(table, shape, columns.stored(), space.reservation());
        return new BuildSide(shape, columns, table, bounds.orElse(null));
    }

    /** Probes with all rows of the input, and then yields the build rows that are left over. */
    CompletableFuture<Void> probe(
            Node input, List<Hint> hints, Portion portion, Workspace space, Downstream downstream) {
        Scheduler scheduler = space.scheduler();
        BuildMatches matches =
                shape.buildRows() == JoinShape.Leftover.NONE ? null : new BuildMatches(table, space.reservation());
        JoinColumns read = columns.withProbe(input.layout());
        CompletableFuture<Void> probed =
                input.run(scheduler, hints, downstream.through(() -> new Probe(this, read, matches, portion)));
        if (matches == null) {
            return probed;
        }
        return probed.thenCompose(done -> {
            matches.finish();
            return scheduler.runEach(table.rows().chunks().size(), chunk -> leftoverRows(matches, chunk), downstream);
        });
    }

    private Iterator<Batch> leftoverRows(BuildMatches matches, int chunk) {
        int[] addresses = matches.rowsOf(chunk, shape.buildRows() == JoinShape.Leftover.MATCHED);
        if (addresses.length == 0) {
            return Collections.emptyIterator();
        }
        List<Column> output = columns.output();
        StoreReader reader = new StoreReader(
                table.rows(), Layouts.positions(Layouts.retain(output, columns.stored()), columns.stored()));
        Vector[] vectors = new Vector[output.size()];
        int probeWidth = vectors.length - reader.width();
        for (int index = 0; index < probeWidth; index++) {
            vectors[index] = DictionaryVector.constant(output.get(index).type(), null);
        }
        reader.read(addresses, addresses.length, false, vectors, probeWidth);
        return List.of(new Batch(addresses.length, vectors)).iterator();
    }
}
