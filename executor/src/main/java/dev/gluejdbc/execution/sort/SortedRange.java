package dev.gluejdbc.execution.sort;

import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.runtime.Reservation;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One of the {@link KeyRanges}, as the addresses of its rows in order. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record SortedRange(RowStore store, int[] addresses) {
    /** Rows that lie in less than this are found in the cache anyway. */
    private static final long MAX_CACHED_BYTES = 8 << 20;

    /** A copy is a luxury, so it is made only where several would fit. */
    private static final int ROOM_PER_COPY = 4;

    /**
     * The rows of a range lie all over their store. So if there is room they are first copied together, in one pass from front
     * to back, and every later step finds them in the cache.
     *
     * @param memory holds the copy
     */
    public static SortedRange of(
            KeyRanges ranges, int range, Function<RowStore, List<OrderedColumn>> keys, Reservation memory) {
        RowStore store = ranges.store();
        int[] addresses = ranges.addressesOf(range);
        long bytes = store.bytes() / Math.max(1, store.size()) * addresses.length;
        boolean isScattered = store.bytes() > Math.max(MAX_CACHED_BYTES, 2 * bytes);
        if (isScattered && memory.tryGrow(ROOM_PER_COPY * bytes)) {
            memory.shrink(ROOM_PER_COPY * bytes);
            Optional<RowStore> copy = store.copyOf(addresses, memory);
            store = copy.orElse(store);
            addresses = copy.map(RowStore::addresses).orElse(addresses);
        }
        AddressSorter.sort(addresses, keys.apply(store), memory);
        return new SortedRange(store, addresses);
    }
}
