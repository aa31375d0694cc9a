package dev.gluejdbc.execution.sort;

import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.runtime.Reservation;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * A stable sort of row addresses. It radix-sorts them by the first word of the first key, then
 * each run of ties by the next word or the next key, and so on until no ties are left.
 */
public final class AddressSorter {
    /** Besides the addresses themselves: a word for each, and the spare of both. */
    static final int BYTES_PER_ROW = 2 * Long.BYTES + Integer.BYTES;

    private static final int MAX_INSERTION_SORT = 48;
    private static final int RADIX = 1 << Byte.SIZE;

    /** Rows that tie on everything before the word at {@code depth} of key {@code key}. */
    private record Run(int from, int to, int key, int depth) {}

    private final List<OrderedColumn> keys;
    private final int[] addresses;
    private final int[] spareAddresses;
    private final long[] words;
    private final long[] spareWords;
    private final int[] counts = new int[RADIX];
    /** A stack in place of recursion, since long strings can tie for any number of words. */
    private final Deque<Run> pending = new ArrayDeque<>();

    private AddressSorter(List<OrderedColumn> keys, int[] addresses) {
        this.keys = keys;
        this.addresses = addresses;
        spareAddresses = new int[addresses.length];
        words = new long[addresses.length];
        spareWords = new long[addresses.length];
    }

    /** Holds its scratch space in the reservation meanwhile. */
    public static void sort(int[] addresses, List<OrderedColumn> keys, Reservation reservation) {
        long scratchBytes = (long) addresses.length * BYTES_PER_ROW;
        reservation.grow(scratchBytes);
        sort(addresses, keys);
        reservation.shrink(scratchBytes);
    }

    static void sort(int[] addresses, List<OrderedColumn> keys) {
        AddressSorter sorter = new AddressSorter(keys, addresses);
        sorter.defer(0, addresses.length, 0, 0);
        while (!sorter.pending.isEmpty()) {
            Checkpoint.pass();
            sorter.refine(sorter.pending.pop());
        }
    }

    private void defer(int from, int to, int key, int depth) {
        if (to - from > 1 && key < keys.size()) {
            pending.push(new Run(from, to, key, depth));
        }
    }

    private void refine(Run run) {
        OrderedColumn key = keys.get(run.key());
        if (!key.hasWords()) {
            sortByComparing(run);
            return;
        }
        int from = run.from();
        int to = run.to();
        if (run.depth() == 0 && key.values().hasNulls()) {
            int boundary = separateNulls(key, from, to);
            if (key.nullsFirst()) {
                defer(from, boundary, run.key() + 1, 0);
                from = boundary;
            } else {
                defer(boundary, to, run.key() + 1, 0);
                to = boundary;
            }
        }
        readWords(key, run.depth(), from, to);
        if (to - from <= MAX_INSERTION_SORT) {
            insertionSort(from, to);
        } else {
            radixSort(from, to);
        }
        deferTies(run, from, to);
    }

    private void readWords(OrderedColumn key, int depth, int from, int to) {
        for (int index = from; index < to; index++) {
            words[index] = key.word(addresses[index], depth);
        }
    }

    private void deferTies(Run run, int from, int to) {
        OrderedColumn key = keys.get(run.key());
        for (int start = from; start < to; ) {
            int end = start + 1;
            while (end < to && words[end] == words[start]) {
                end++;
            }
            if (end - start > 1) {
                boolean deeper = key.continuesAfter(words[start], run.depth());
                defer(start, end, deeper ? run.key() : run.key() + 1, deeper ? run.depth() + 1 : 0);
            }
            start = end;
        }
    }

    /** Nested values have no words, and are rare as keys. */
    private void sortByComparing(Run run) {
        List<OrderedColumn> remaining = keys.subList(run.key(), keys.size());
        int[] sorted = Arrays.stream(addresses, run.from(), run.to())
                .boxed()
                .sorted((first, second) -> {
                    Checkpoint.pass();
                    return OrderedColumn.compare(remaining, first, second);
                })
                .mapToInt(Integer::intValue)
                .toArray();
        System.arraycopy(sorted, 0, addresses, run.from(), sorted.length);
    }

    /** Moves the NULLs to their end of the run, and returns where the second part begins. */
    private int separateNulls(OrderedColumn key, int from, int to) {
        int front = from;
        int back = 0;
        for (int index = from; index < to; index++) {
            if (key.values().isNull(addresses[index]) == key.nullsFirst()) {
                addresses[front++] = addresses[index];
            } else {
                spareAddresses[back++] = addresses[index];
            }
        }
        System.arraycopy(spareAddresses, 0, addresses, front, back);
        return front;
    }

    private void insertionSort(int from, int to) {
        for (int index = from + 1; index < to; index++) {
            long word = words[index];
            int address = addresses[index];
            int hole = index;
            for (; hole > from && Long.compareUnsigned(words[hole - 1], word) > 0; hole--) {
                words[hole] = words[hole - 1];
                addresses[hole] = addresses[hole - 1];
            }
            words[hole] = word;
            addresses[hole] = address;
        }
    }

    /** By the highest eight bits in which the words differ, and then each bucket in the same way. */
    private void radixSort(int from, int to) {
        long varying = 0;
        for (int index = from; index < to; index++) {
            varying |= words[index] ^ words[from];
        }
        if (varying == 0) {
            return;
        }
        int shift = Math.max(0, Long.SIZE - Byte.SIZE - Long.numberOfLeadingZeros(varying));
        distribute(from, to, shift);
        for (int start = from; shift > 0 && start < to; ) {
            int end = start + 1;
            while (end < to && digit(words[end], shift) == digit(words[start], shift)) {
                end++;
            }
            if (end - start <= MAX_INSERTION_SORT) {
                insertionSort(start, end);
            } else {
                radixSort(start, end);
            }
            start = end;
        }
    }

    private void distribute(int from, int to, int shift) {
        Checkpoint.pass();
        Arrays.fill(counts, 0);
        for (int index = from; index < to; index++) {
            counts[digit(words[index], shift)]++;
        }
        int start = from;
        for (int digit = 0; digit < RADIX; digit++) {
            int count = counts[digit];
            counts[digit] = start;
            start += count;
        }
        for (int index = from; index < to; index++) {
            int target = counts[digit(words[index], shift)]++;
            spareWords[target] = words[index];
            spareAddresses[target] = addresses[index];
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareAddresses, from, addresses, from, to - from);
    }

    private static int digit(long word, int shift) {
        return (int) (word >>> shift) & (RADIX - 1);
    }
}
