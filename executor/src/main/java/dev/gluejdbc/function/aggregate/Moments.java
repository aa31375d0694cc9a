package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.kernel.Accumulator;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The means of one or two arguments and the sums of their squared and multiplied deviations, updated by Welford's and Chan's
 * rules so that large means do not cancel small spreads. One argument is paired with itself.
 */
record Moments(double count, double mean, double otherMean, double squares, double otherSquares, double products) {
    private static final int MEAN = 1;
    private static final int OTHER_MEAN = 2;
    private static final int SQUARES = 3;
    private static final int OTHER_SQUARES = 4;
    private static final int PRODUCTS = 5;

    /** A group with fewer rows gives NULL. */
    static Supplier<Accumulator> giving(int minRows, Function<Moments, @Nullable Double> formula) {
        return () -> new DoublesAccumulator(
                new Update(),
                (state, at) -> state[at] < minRows
                        ? null
                        : formula.apply(new Moments(
                                state[at],
                                state[at + MEAN],
                                state[at + OTHER_MEAN],
                                state[at + SQUARES],
                                state[at + OTHER_SQUARES],
                                state[at + PRODUCTS])));
    }

    private static final class Update implements DoublesAccumulator.Rule {
        @Override
        public int width() {
            return PRODUCTS + 1;
        }

        @Override
        public void add(double[] state, int at, double value, double otherValue) {
            include(state, at, 1, state[at], value, otherValue);
        }

        @Override
        public void merge(double[] state, int at, double[] others, int from) {
            include(state, at, others[from], state[at] + others[from], others[from + MEAN], others[from + OTHER_MEAN]);
            for (int sum = SQUARES; sum <= PRODUCTS; sum++) {
                state[at + sum] += others[from + sum];
            }
        }

        /** Adds rows as if each held the given values, which makes {@code total} rows. */
        private static void include(
                double[] state, int at, double rows, double total, double value, double otherValue) {
            double deviation = (value - state[at + MEAN]) * rows;
            double otherDeviation = (otherValue - state[at + OTHER_MEAN]) * rows;
            state[at + MEAN] += deviation / total;
            state[at + OTHER_MEAN] += otherDeviation / total;
            state[at + SQUARES] += deviation * (value - state[at + MEAN]);
            state[at + OTHER_SQUARES] += otherDeviation * (otherValue - state[at + OTHER_MEAN]);
            state[at + PRODUCTS] += deviation * (otherValue - state[at + OTHER_MEAN]);
        }
    }
}
