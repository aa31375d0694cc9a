package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.kernel.Accumulator;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each group's longs or doubles side by side, for an {@link OrderStatistic}. They go into an array that doubles up to
 * the size of a chunk. A full chunk never changes, so a merge shares it.
 */
final class RankAccumulator implements Accumulator {
    private static final int CHUNK_VALUES = 4096;
    private static final int FIRST_VALUES = 2;
    private static final int ARRAY_BYTES = 16;
    private static final long[] NO_VALUES = {};

    @SuppressWarnings("ArrayRecordComponent") // Chunks are never compared.
    private record Chunk(long[] values, @Nullable Chunk earlier, int number) {}

    private final Type type;
    private final OrderStatistic statistic;
    private final OrderedLongs ordered = new OrderedLongs();

    private long[][] open = {};
    private int[] openSizes = {};
    private @Nullable Chunk[] lastChunks = {};

    private long arrayBytes;
    private int mostChunks;

    RankAccumulator(Type type, OrderStatistic statistic) {
        this.type = type;
        this.statistic = statistic;
    }

    @Override
    public void ensureGroups(int count) {
        int known = open.length;
        if (count > known) {
            openSizes = Growth.atLeast(openSizes, count);
            lastChunks = Arrays.copyOf(lastChunks, openSizes.length);
            open = Arrays.copyOf(open, openSizes.length);
            Arrays.fill(open, known, open.length, NO_VALUES);
        }
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        long[] values = ordered.of(arguments[0], count);
        boolean[] nulls = arguments[0].nulls();
        for (int row = 0; row < count; row++) {
            if (nulls == null || !nulls[row]) {
                append(groups[row], values[row]);
            }
        }
    }

    private void append(int group, long value) {
        if (openSizes[group] == open[group].length) {
            makeRoom(group);
        }
        open[group][openSizes[group]++] = value;
    }

    private void makeRoom(int group) {
        long[] full = open[group];
        if (full.length == CHUNK_VALUES) {
            addChunk(group, full);
            open[group] = new long[CHUNK_VALUES];
            openSizes[group] = 0;
        } else {
            open[group] = Arrays.copyOf(full, Math.max(FIRST_VALUES, 2 * full.length));
            arrayBytes += (long) (open[group].length - full.length) * Long.BYTES + (full.length == 0 ? ARRAY_BYTES : 0);
        }
    }

    private void addChunk(int group, long[] values) {
        Chunk last = lastChunks[group];
        int number = last == null ? 1 : last.number() + 1;
        if (number >= Integer.MAX_VALUE / CHUNK_VALUES) {
            throw Growth.tooMany();
        }
        lastChunks[group] = new Chunk(values, last, number);
        mostChunks = Math.max(mostChunks, number);
        arrayBytes += CHUNK_VALUES * Long.BYTES;
    }

    @Override
    public void merge(int[] groups, Accumulator other, int[] otherGroups, int count) {
        RankAccumulator source = (RankAccumulator) other;
        for (int index = 0; index < count; index++) {
            int from = otherGroups[index];
            for (Chunk chunk = source.lastChunks[from]; chunk != null; chunk = chunk.earlier()) {
                addChunk(groups[index], chunk.values());
            }
            for (int place = 0; place < source.openSizes[from]; place++) {
                append(groups[index], source.open[from][place]);
            }
        }
    }

    @Override
    public void finish(int firstGroup, int count, FlatVector result) {
        FlatVector slot = FlatVector.of(type);
        slot.reset(1);
        List<long[]> pieces = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            int size = collect(firstGroup + row, pieces);
            if (size == 0) {
                result.setNull(row);
                continue;
            }
            LazyOrder order = new LazyOrder(pieces, size);
            IntUnaryOperator fetch = rank -> {
                OrderedLongs.store(order.at(rank), slot, 0);
                return 0;
            };
            statistic.write(slot, size, fetch, result, row);
        }
    }

    /** Lists the arrays of just a group's values, and returns how many those are. */
    private int collect(int group, List<long[]> pieces) {
        pieces.clear();
        for (Chunk chunk = lastChunks[group]; chunk != null; chunk = chunk.earlier()) {
            pieces.add(chunk.values());
        }
        pieces.add(Arrays.copyOf(open[group], openSizes[group]));
        return (pieces.size() - 1) * CHUNK_VALUES + openSizes[group];
    }

    /** With room for the copy that ordering the largest group takes. */
    @Override
    public long retainedBytes() {
        return arrayBytes
                + (long) mostChunks * CHUNK_VALUES * Long.BYTES
                + (long) open.length * (Integer.BYTES + 2 * Long.BYTES)
                + ordered.retainedBytes();
    }
}
