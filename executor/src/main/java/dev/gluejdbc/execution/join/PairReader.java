package dev.gluejdbc.execution.join;

import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.execution.rows.StoreReader;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.kernel.Apart;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.Gatherer;
import dev.gluejdbc.vector.Vector;
import java.util.List;

/** Makes a batch of pairs: some probe columns, then some build columns. */
final class PairReader {
    private final List<Column> layout;
    private final int[] probePositions;
    private final Gatherer[] gatherers;
    private final StoreReader build;

    PairReader(List<Column> wanted, List<Column> probeLayout, List<Column> buildLayout, RowStore store) {
        List<Column> fromProbe = Layouts.retain(wanted, probeLayout);
        List<Column> fromBuild = Layouts.retain(wanted, buildLayout);
        layout = Layouts.union(fromProbe, fromBuild);
        probePositions = Layouts.positions(fromProbe, probeLayout);
        gatherers = Gatherer.of(Layouts.types(fromProbe));
        build = new StoreReader(store, Layouts.positions(fromBuild, buildLayout));
    }

    List<Column> layout() {
        return layout;
    }

    Batch read(Batch probe, Pairs pairs, boolean padded) {
        return Apart.get(() -> gather(probe, pairs, padded));
    }

    private Batch gather(Batch probe, Pairs pairs, boolean padded) {
        int count = pairs.count();
        boolean wholeBatch = isEveryRowOnce(pairs.probeRows(), count, probe.size());
        Vector[] vectors = new Vector[layout.size()];
        for (int index = 0; index < probePositions.length; index++) {
            Vector column = probe.column(probePositions[index]);
            vectors[index] = wholeBatch ? column : gatherers[index].gather(column, pairs.probeRows(), count);
        }
        build.read(pairs.buildAddresses(), count, padded, vectors, probePositions.length);
        return new Batch(count, vectors);
    }

    /** True of a join along a foreign key, whose probe columns then pass through uncopied. */
    private static boolean isEveryRowOnce(int[] rows, int count, int size) {
        int differences = count ^ size;
        for (int index = 0; differences == 0 && index < count; index++) {
            differences = rows[index] ^ index;
        }
        return differences == 0;
    }
}
