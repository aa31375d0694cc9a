package dev.gluejdbc.execution.hash;

import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.spi.ValueRange;
import dev.gluejdbc.vector.FlatVector;
import java.util.Optional;

/** The values of one key column, or a few more, and never NULL. It is immutable. */
public interface KeySet {
    /** Past this a Bloom filter falls out of the cache, and costs about as much as the join that it would spare. */
    int MAX_FILTERED_ROWS = 1 << 20;

    boolean mayOverlap(ValueRange range);

    /** Lists the rows whose value may be in the set, and returns how many they are. */
    int select(FlatVector values, int count, int[] selected);

    /** The set of a stored column's values, unless there are too many for it to be of use. */
    static Optional<KeySet> of(RowStore store, int column, Reservation reservation) {
        Optional<KeySet> exact = KeyBitmap.of(store, column, reservation).map(KeySet.class::cast);
        return exact.or(() -> store.size() <= MAX_FILTERED_ROWS
                ? Optional.of(new KeyBloomFilter(store, column, reservation))
                : Optional.empty());
    }
}
