package dev.gluejdbc.execution.aggregate;

import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.execution.hash.KeyColumns;
import dev.gluejdbc.vector.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Groups that are yet to be merged with others.
 *
 * @param keyPositions where they have the keys of the merged groups, among perhaps further ones
 * @param members the numbers of those that are meant; null for all
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Partial(Groups groups, int[] keyPositions, int @Nullable [] members) {
    static final int MAX_PARTS = 1 << Byte.SIZE;

    /** For each group, its part and then its number in that part's list. */
    static final int BYTES_PER_DIVIDED_GROUP = Byte.BYTES + Integer.BYTES;

    static Partial of(Groups groups) {
        return new Partial(groups, IntStream.range(0, groups.keyCount()).toArray(), null);
    }

    int size() {
        return members == null ? groups.size() : members.length;
    }

    /** Whether no two of its groups become one. */
    boolean isDistinct() {
        return keyPositions.length == groups.keyCount();
    }

    /** By the hash of the keys. */
    List<Partial> divide(int parts, LongToIntFunction partOfHash) {
        byte[] partOf = new byte[size()];
        int[] sizes = new int[parts];
        Groups.KeyReader reader = groups.keyReader(keyPositions);
        long[] hashes = new long[Batch.MAX_ROWS];
        int[] numbers = new int[Batch.MAX_ROWS];
        for (int first = 0; first < size(); first += Batch.MAX_ROWS) {
            Checkpoint.pass();
            int count = list(first, numbers);
            KeyColumns.hash(reader.listed(numbers, count), count, hashes);
            for (int row = 0; row < count; row++) {
                int part = partOfHash.applyAsInt(hashes[row]);
                partOf[first + row] = (byte) part;
                sizes[part]++;
            }
        }
        int[][] lists = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
        for (int index = size() - 1; index >= 0; index--) {
            int part = Byte.toUnsignedInt(partOf[index]);
            lists[part][--sizes[part]] = member(index);
        }
        return Arrays.stream(lists)
                .map(list -> new Partial(groups, keyPositions, list))
                .toList();
    }

    void mergeInto(Groups target) {
        Groups.KeyReader reader = groups.keyReader(keyPositions);
        int[] numbers = new int[Batch.MAX_ROWS];
        for (int first = 0; first < size(); first += Batch.MAX_ROWS) {
            Checkpoint.pass();
            int count = list(first, numbers);
            target.merge(reader.listed(numbers, count), groups, numbers, count);
        }
    }

    /** Writes the numbers of up to a batch of members, and returns how many they are. */
    private int list(int first, int[] numbers) {
        int count = Math.min(Batch.MAX_ROWS, size() - first);
        for (int row = 0; row < count; row++) {
            numbers[row] = member(first + row);
        }
        return count;
    }

    private int member(int index) {
        return members == null ? index : members[index];
    }
}
