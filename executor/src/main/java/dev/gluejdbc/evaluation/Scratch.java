package dev.gluejdbc.evaluation;

import dev.gluejdbc.memory.WorkingMemory;

/** A working array that starts empty, since most evaluators only ever see a few rows. */
final class Scratch {
    private final WorkingMemory.Share share;
    private int[] array = {};

    Scratch(WorkingMemory.Share share) {
        this.share = share;
    }

    /** The array, or a longer one without its content. */
    int[] atLeast(int length) {
        if (array.length < length) {
            int larger = Math.max(length, 2 * array.length);
            share.replace((long) array.length * Integer.BYTES, (long) larger * Integer.BYTES);
            array = new int[larger];
        }
        return array;
    }
}
