package dev.gluejdbc.vector;

/**
 * Java cannot prefetch. But a loop of loads on which no branch depends waits for all its cache misses at once, which does as
 * well, provided that the JIT does not drop the loads as unused.
 */
public final class Prefetch {
    private static final long UNLIKELY = 0x5DEECE66D1234567L;

    private Prefetch() {}

    /** Makes use of the sum of what was loaded. */
    public static void keep(long sum) {
        if (sum == UNLIKELY) {
            Thread.onSpinWait();
        }
    }
}
