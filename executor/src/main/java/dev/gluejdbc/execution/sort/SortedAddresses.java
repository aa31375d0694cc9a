package dev.gluejdbc.execution.sort;

import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.runtime.Reservation;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Sorts a whole store on all workers, for an operator that needs the order at once and not as a stream. */
public final class SortedAddresses {
    private SortedAddresses() {}

    /** Rows that tie keep their order. The reservation grows by the size of the result. */
    public static CompletableFuture<int[]> of(
            RowStore store, List<OrderedColumn> keys, Scheduler scheduler, Reservation reservation) {
        reservation.grow((long) store.size() * Integer.BYTES);
        if (keys.isEmpty()) {
            return CompletableFuture.completedFuture(store.addresses());
        }
        Reservation scratch = reservation.sibling();
        return KeyRanges.of(store, keys, scheduler, scratch).thenCompose(ranges -> {
            int[][] sorted = new int[ranges.count()][];
            return scheduler
                    .forEach(sorted.length, range -> {
                        sorted[range] = ranges.addressesOf(range);
                        AddressSorter.sort(sorted[range], keys, scratch);
                    })
                    .thenApply(done -> {
                        IntBuffer all = IntBuffer.allocate(store.size());
                        Arrays.stream(sorted).forEach(all::put);
                        scratch.close();
                        return all.array();
                    });
        });
    }
}
