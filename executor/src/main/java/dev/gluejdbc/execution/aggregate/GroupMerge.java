package dev.gluejdbc.execution.aggregate;

import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.Batch;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;

/**
 * Divides the workers' groups by hash, and has each part merged and sent on by one worker.
 *
 * @param positions where the partials, which may have further keys, have those of the plan
 */
record GroupMerge(Aggregate plan, List<Groups> partials, List<Integer> positions, MemoryBudget memory) {
    /** A partition of about this many groups merges within the processor's cache. */
    static final int GROUPS_PER_SPLIT = 1 << 14;

    private static final int MAX_PARTITIONS = 256;

    CompletableFuture<Void> run(Scheduler scheduler, Downstream downstream) {
        long total = partials.stream().mapToLong(Groups::size).sum();
        int partitions = positions.isEmpty()
                ? 1
                : (int) Math.min(MAX_PARTITIONS, Long.highestOneBit(1 + 2 * total / GROUPS_PER_SPLIT));
        int[] keys = positions.stream().mapToInt(Integer::intValue).toArray();
        Reservation lists = memory.reservation("an aggregation");
        lists.grow(total * (Integer.BYTES + Byte.BYTES));
        int[][][] members = new int[partials.size()][][];
        IntFunction<Iterator<Batch>> merge = partition -> {
            Groups merged = new Groups(plan, memory);
            if (partials.stream().allMatch(partial -> partial.keyCount() == keys.length)) {
                merged.expect(Arrays.stream(members)
                        .mapToLong(partial -> partial[partition].length)
                        .sum());
            }
            for (int partial = 0; partial < members.length; partial++) {
                scheduler.cancellation().check();
                merged.merge(partials.get(partial), members[partial][partition], keys);
            }
            return merged.results(0, merged.size(), merged::close);
        };
        return scheduler
                .forEach(
                        partials.size(),
                        partial -> members[partial] = partials.get(partial).partition(partitions, keys))
                .thenCompose(done -> scheduler.runEach(partitions, merge, downstream))
                .whenComplete((done, failure) -> lists.close());
    }
}
