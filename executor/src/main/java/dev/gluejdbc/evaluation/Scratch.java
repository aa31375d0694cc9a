package dev.gluejdbc.evaluation;

/** Working arrays that start empty, since most evaluators only ever see a few rows. */
final class Scratch {
    private Scratch() {}

    /** The array, or a longer one without its content. */
    static int[] atLeast(int[] array, int length) {
        return array.length >= length ? array : new int[Math.max(length, 2 * array.length)];
    }
}
