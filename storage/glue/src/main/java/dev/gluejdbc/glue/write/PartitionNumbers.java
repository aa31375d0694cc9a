package dev.gluejdbc.glue.write;

import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Gatherer;
import dev.gluejdbc.vector.Hashing;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct values of a write's partition keys, in the order in which they first come. */
public final class PartitionNumbers implements AutoCloseable {
    private static final int FREE = -1;

    /** What the writer keeps for each partition until the end: its values as text, its location, its entry. */
    private static final int BYTES_PER_PARTITION = 2048;

    private final int firstColumn;
    private final Gatherer[] flatteners;
    private final FlatVector[] seen;
    private final FlatVector[] given;
    private final int[] numbers = new int[Batch.MAX_ROWS];
    private final Reservation memory;
    private int[] slots = freeSlots(64);
    private int count;

    /** The keys are the batches' columns from {@code firstColumn} on. */
    public PartitionNumbers(List<Type> keys, int firstColumn, MemoryBudget budget) {
        this.firstColumn = firstColumn;
        this.flatteners = Gatherer.of(keys);
        this.seen = keys.stream().map(FlatVector::of).toArray(FlatVector[]::new);
        this.given = new FlatVector[keys.size()];
        this.memory = budget.reservation("the partitions of a write");
    }

    public int count() {
        return count;
    }

    public @Nullable Object value(int partition, int key) {
        return seen[key].get(partition);
    }

    /** Each row's partition, valid until the next call. */
    public int[] number(Batch batch) {
        for (int key = 0; key < given.length; key++) {
            given[key] = flatteners[key].flatten(batch.column(firstColumn + key), batch.size());
        }
        for (int row = 0; row < batch.size(); row++) {
            int slot = slotOf(given, row);
            numbers[row] = slots[slot] == FREE ? add(row, slot) : slots[slot];
        }
        return numbers;
    }

    /** The slot that holds the row's values, or the free one where they belong. */
    private int slotOf(FlatVector[] keys, int row) {
        long hash = 0;
        for (FlatVector key : keys) {
            hash = Hashing.combine(hash, key.isNull(row) ? Hashing.NULL : key.hash(row));
        }
        int slot = (int) hash & (slots.length - 1);
        while (slots[slot] != FREE && !matches(slots[slot], keys, row)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private boolean matches(int partition, FlatVector[] keys, int row) {
        for (int key = 0; key < keys.length; key++) {
            boolean isNull = keys[key].isNull(row);
            if (isNull != seen[key].isNull(partition)
                    || (!isNull && keys[key].compare(row, seen[key], partition) != 0)) {
                return false;
            }
        }
        return true;
    }

    private int add(int row, int slot) {
        memory.grow(BYTES_PER_PARTITION);
        for (int key = 0; key < seen.length; key++) {
            seen[key].grow(count + 1);
            seen[key].copy(given[key], row, count);
        }
        slots[slot] = count++;
        if (2 * count > slots.length) {
            slots = freeSlots(2 * slots.length);
            for (int partition = 0; partition < count; partition++) {
                slots[slotOf(seen, partition)] = partition;
            }
        }
        return count - 1;
    }

    private static int[] freeSlots(int size) {
        int[] slots = new int[size];
        Arrays.fill(slots, FREE);
        return slots;
    }

    @Override
    public void close() {
        memory.close();
    }
}
