package dev.gluejdbc.function.table;

import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.spi.ValueRange;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.LongVector;
import java.math.BigInteger;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/** A run of longs that are made only as they are read. */
sealed interface Series {
    double estimatedRows();

    ValueRange range();

    Source<Source<Batch>> splits(boolean withValues);

    /** Values at equal distances. Any of them can be computed directly, so the splits are many. */
    record Even(long start, long step, BigInteger count) implements Series {
        private static final int SPLIT_ROWS = 64 * Batch.MAX_ROWS;

        @Override
        public double estimatedRows() {
            return count.doubleValue();
        }

        @Override
        public ValueRange range() {
            long last = start + (count.longValue() - 1) * step;
            return new ValueRange(Math.min(start, last), Math.max(start, last), false, count.signum() > 0);
        }

        @Override
        public Source<Source<Batch>> splits(boolean withValues) {
            BigInteger size = BigInteger.valueOf(SPLIT_ROWS);
            return Source.of(Stream.iterate(BigInteger.ZERO, first -> first.compareTo(count) < 0, size::add)
                    .map(first -> split(
                            start + first.longValue() * step,
                            count.subtract(first).min(size).intValue(),
                            withValues))
                    .iterator());
        }

        private Source<Batch> split(long first, int rows, boolean withValues) {
            return new Split(withValues) {
                private int done;

                @Override
                int fill(long[] values) {
                    int filled = Math.min(Batch.MAX_ROWS, rows - done);
                    long value = first + done * step;
                    for (int row = 0; withValues && row < filled; row++, value += step) {
                        values[row] = value;
                    }
                    done += filled;
                    return filled;
                }
            };
        }
    }

    /** Values of which each depends on the one before, as when adding months. */
    record Stepped(long start, LongPredicate isWithin, LongUnaryOperator next, double estimatedRows) implements Series {
        @Override
        public ValueRange range() {
            return ValueRange.UNKNOWN;
        }

        @Override
        public Source<Source<Batch>> splits(boolean withValues) {
            Source<Batch> only = new Split(withValues) {
                private long value = start;

                @Override
                int fill(long[] values) {
                    int filled = 0;
                    for (; filled < Batch.MAX_ROWS && isWithin.test(value); value = next.applyAsLong(value)) {
                        values[filled++] = value;
                    }
                    return filled;
                }
            };
            return Source.of(List.of(only).iterator());
        }
    }

    /** Hands out what {@link #fill} writes, a batch at a time. */
    abstract class Split implements Source<Batch> {
        private final LongVector vector = new LongVector();
        private final boolean withValues;

        Split(boolean withValues) {
            this.withValues = withValues;
        }

        /** Returns how many rows there are; 0 at the end. */
        abstract int fill(long[] values);

        @Override
        public final Poll<Batch> poll() {
            vector.reset(Batch.MAX_ROWS);
            int rows = fill(vector.values());
            return rows == 0 ? Poll.finished() : Poll.ready(withValues ? new Batch(rows, vector) : new Batch(rows));
        }
    }
}
