package dev.gluejdbc.execution.aggregate;

import dev.gluejdbc.execution.hash.KeyColumns;
import dev.gluejdbc.execution.hash.KeyTable;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.kernel.Accumulator;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Vector;
import java.util.Arrays;
import java.util.Iterator;

/** Distinct keys, and the state of each aggregate for each of them. Without key columns there is always one group. */
final class Groups implements AutoCloseable {
    private final Aggregate plan;
    private final Reservation reservation;
    private final KeyTable keys;
    private final KeyTable.Cursor cursor;
    private final Accumulator[] accumulators;
    private long reservedForAccumulators;

    Groups(Aggregate plan, MemoryBudget memory) {
        this.plan = plan;
        reservation = memory.reservation("an aggregation");
        keys = new KeyTable(Layouts.types(plan.groups()), reservation);
        cursor = keys.cursor();
        accumulators = plan.measures().stream()
                .map(measure -> measure.function().accumulators().get())
                .toArray(Accumulator[]::new);
        if (plan.groups().isEmpty()) {
            findOrAdd(new FlatVector[0], 1, new int[1]);
        }
    }

    int size() {
        return keys.size();
    }

    int keyCount() {
        return plan.groups().size();
    }

    Accumulator accumulator(int measure) {
        return accumulators[measure];
    }

    /** Writes the group of each row. */
    void findOrAdd(FlatVector[] rowKeys, int count, int[] groups) {
        cursor.insert(rowKeys, count, groups);
        for (Accumulator accumulator : accumulators) {
            accumulator.ensureGroups(size());
        }
    }

    /** Reserves what the accumulators have grown by. */
    void account() {
        long bytes = 0;
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.retainedBytes();
        }
        if (bytes > reservedForAccumulators) {
            reservation.grow(bytes - reservedForAccumulators);
            reservedForAccumulators = bytes;
        }
    }

    void expect(long groupCount) {
        keys.expect(groupCount);
    }

    /** The numbers of the groups in each of {@code partitions} partitions, a power of two, by the keys at the positions. */
    int[][] partition(int partitions, int[] positions) {
        byte[] partitionOf = new byte[size()];
        int[] sizes = new int[partitions];
        KeyReader reader = new KeyReader();
        long[] hashes = new long[Batch.MAX_ROWS];
        for (int first = 0; first < size(); first += Batch.MAX_ROWS) {
            int count = Math.min(Batch.MAX_ROWS, size() - first);
            KeyColumns.hash(pick(reader.range(first, count), positions), count, hashes);
            for (int row = 0; row < count; row++) {
                int partition = (int) hashes[row] & (partitions - 1);
                partitionOf[first + row] = (byte) partition;
                sizes[partition]++;
            }
        }
        int[][] members = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
        for (int group = size() - 1; group >= 0; group--) {
            int partition = Byte.toUnsignedInt(partitionOf[group]);
            members[partition][--sizes[partition]] = group;
        }
        return members;
    }

    private static FlatVector[] pick(FlatVector[] columns, int[] positions) {
        return Arrays.stream(positions).mapToObj(position -> columns[position]).toArray(FlatVector[]::new);
    }

    /** Adds the listed groups of another worker, which has these keys at the positions. */
    void merge(Groups other, int[] otherGroups, int[] positions) {
        KeyReader reader = other.new KeyReader();
        int[] groups = new int[Batch.MAX_ROWS];
        for (int first = 0; first < otherGroups.length; first += Batch.MAX_ROWS) {
            int count = Math.min(Batch.MAX_ROWS, otherGroups.length - first);
            int[] sources = Arrays.copyOfRange(otherGroups, first, first + count);
            findOrAdd(pick(reader.listed(sources, count), positions), count, groups);
            for (int measure = 0; measure < accumulators.length; measure++) {
                accumulators[measure].merge(groups, other.accumulators[measure], sources, count);
            }
            account();
        }
    }

    /** The keys and results of groups {@code from} up to {@code to - 1}; {@code whenRead} runs after the last. */
    Iterator<Batch> results(int from, int to, Runnable whenRead) {
        KeyReader reader = new KeyReader();
        FlatVector[] results = plan.measures().stream()
                .map(measure -> FlatVector.of(measure.column().type()))
                .toArray(FlatVector[]::new);
        return new Iterator<>() {
            private int first = from;

            @Override
            public boolean hasNext() {
                if (first == to) {
                    whenRead.run();
                }
                return first < to;
            }

            @Override
            public Batch next() {
                int count = Math.min(Batch.MAX_ROWS, to - first);
                int keyCount = keyCount();
                Vector[] vectors = Arrays.copyOf(reader.range(first, count), keyCount + results.length, Vector[].class);
                for (int measure = 0; measure < results.length; measure++) {
                    results[measure].reset(count);
                    accumulators[measure].finish(first, count, results[measure]);
                    vectors[keyCount + measure] = results[measure];
                }
                first += count;
                return new Batch(count, vectors);
            }
        };
    }

    @Override
    public void close() {
        reservation.close();
    }

    /** Reads the keys of up to a batch of groups. */
    private final class KeyReader {
        private final FlatVector[] vectors = plan.groups().stream()
                .map(column -> FlatVector.of(column.type()))
                .toArray(FlatVector[]::new);
        private final int[] consecutive = new int[Batch.MAX_ROWS];

        FlatVector[] range(int first, int count) {
            for (int row = 0; row < count; row++) {
                consecutive[row] = first + row;
            }
            return listed(consecutive, count);
        }

        FlatVector[] listed(int[] groups, int count) {
            for (int column = 0; column < vectors.length; column++) {
                vectors[column].gather(keys.keys(column), groups, count);
            }
            return vectors;
        }
    }
}
