package dev.gluejdbc.execution.window;

import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.Batch;
import java.util.function.IntPredicate;

/** A bit for each position, with counts that say in constant time how many are set before any of them. */
final class Marks {
    /** With a word to spare, so that the position after the last has one too. */
    private final long[] words;

    private final int[] before;

    /** Takes over the words, which come from {@link #wordsFor}. */
    Marks(long[] words) {
        this.words = words;
        before = new int[words.length + 1];
        for (int word = 0; word < words.length; word++) {
            before[word + 1] = before[word] + Long.bitCount(words[word]);
        }
    }

    static Marks of(int size, IntPredicate isSet, Reservation memory, Cancellation cancellation) {
        long[] words = wordsFor(size, memory);
        for (int position = 0; position < size; position++) {
            if (position % Batch.MAX_ROWS == 0) {
                cancellation.check();
            }
            if (isSet.test(position)) {
                set(words, position);
            }
        }
        return new Marks(words);
    }

    /** Reserves for the counts too. */
    static long[] wordsFor(int size, Reservation memory) {
        int length = wordOf(size) + 1;
        memory.grow((long) length * (Long.BYTES + Integer.BYTES));
        return new long[length];
    }

    static void set(long[] words, int position) {
        words[wordOf(position)] |= 1L << position;
    }

    static int wordOf(int position) {
        return position >>> 6;
    }

    int wordCount() {
        return words.length;
    }

    long word(int index) {
        return words[index];
    }

    int count() {
        return before[words.length];
    }

    int countBefore(int position) {
        return before[wordOf(position)] + Long.bitCount(words[wordOf(position)] & ((1L << position) - 1));
    }

    /** The marked position that has {@code index} others before it. */
    int positionOf(int index) {
        int low = 0;
        int high = words.length - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (before[middle + 1] > index) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        long word = words[low];
        for (int skipped = before[low]; skipped < index; skipped++) {
            word &= word - 1;
        }
        return low * Long.SIZE + Long.numberOfTrailingZeros(word);
    }
}
