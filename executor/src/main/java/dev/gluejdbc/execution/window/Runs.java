package dev.gluejdbc.execution.window;

import dev.gluejdbc.runtime.Reservation;

/** Positions divided into consecutive runs, numbered from 0: partitions, or groups of peers. It takes three bits a position. */
final class Runs {
    private final int size;
    private final Marks starts;

    /** By word of marks: the last start before it, and the first after it. */
    private final int[] startBefore;

    private final int[] startAfter;

    /** @param starts the first position of each run, which includes 0 unless there are none */
    Runs(int size, Marks starts, Reservation memory) {
        this.size = size;
        this.starts = starts;
        int words = starts.wordCount();
        memory.grow(2L * words * Integer.BYTES);
        startBefore = new int[words];
        startAfter = new int[words];
        for (int word = 1; word < words; word++) {
            startBefore[word] = lastStart(word - 1, starts.word(word - 1));
        }
        startAfter[words - 1] = size;
        for (int word = words - 2; word >= 0; word--) {
            startAfter[word] = firstStart(word + 1, starts.word(word + 1));
        }
    }

    int count() {
        return starts.count();
    }

    int numberAt(int position) {
        return starts.countBefore(position + 1) - 1;
    }

    /** Where a run starts. The one after the last starts at the end. */
    int startOf(int number) {
        return number == count() ? size : starts.positionOf(number);
    }

    int start(int position) {
        int word = Marks.wordOf(position);
        return lastStart(word, starts.word(word) & ~(-2L << position));
    }

    /** The position after the run's last. */
    int end(int position) {
        int word = Marks.wordOf(position);
        return firstStart(word, starts.word(word) & (-2L << position));
    }

    private int lastStart(int word, long bits) {
        return bits == 0 ? startBefore[word] : word * Long.SIZE + (Long.SIZE - 1 - Long.numberOfLeadingZeros(bits));
    }

    private int firstStart(int word, long bits) {
        return bits == 0 ? startAfter[word] : word * Long.SIZE + Long.numberOfTrailingZeros(bits);
    }
}
