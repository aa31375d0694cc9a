package dev.gluejdbc.execution.window;

import dev.gluejdbc.execution.sort.AddressSorter;
import dev.gluejdbc.execution.sort.OrderedColumn;
import dev.gluejdbc.kernel.WaveletMatrix;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.Reservation;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Rows in the order of an ORDER BY among the arguments. Every answer takes logarithmic time. */
final class OwnOrderLineup implements Lineup {
    private final int[] rankOfPosition;
    private final int[] positionOfRank;

    /** Over the ranks, not the positions. */
    private final Runs ties;

    /** The rank of each position, or one above all ranks if its row does not count. */
    private final WaveletMatrix counted;

    private OwnOrderLineup(int[] rankOfPosition, int[] positionOfRank, Runs ties, WaveletMatrix counted) {
        this.rankOfPosition = rankOfPosition;
        this.positionOfRank = positionOfRank;
        this.ties = ties;
        this.counted = counted;
    }

    static Lineup of(
            SortedRows rows, List<SortKey> order, IntPredicate counts, Reservation memory, Cancellation cancellation) {
        int size = rows.size();
        int addressCount = 1 + IntStream.range(0, size).map(rows::address).max().orElse(0);
        memory.grow(Integer.BYTES * (4L * size + addressCount));
        List<OrderedColumn> keys = OrderedColumn.of(order, rows::column);
        int[] sorted = rows.sequence().addresses(0, size);
        AddressSorter.sort(sorted, keys, memory);
        int[] rankOfAddress = new int[addressCount];
        for (int rank = 0; rank < size; rank++) {
            rankOfAddress[sorted[rank]] = rank;
        }
        int[] ranks = IntStream.range(0, size)
                .map(position -> rankOfAddress[rows.address(position)])
                .toArray();
        int[] positions = new int[size];
        for (int position = 0; position < size; position++) {
            positions[ranks[position]] = position;
        }
        WaveletMatrix counted = WaveletMatrix.of(IntStream.range(0, size)
                .map(position -> counts.test(position) ? ranks[position] : size)
                .toArray());
        memory.grow(counted.retainedBytes());
        IntPredicate startsTie = rank -> rank == 0 || OrderedColumn.compare(keys, sorted[rank - 1], sorted[rank]) != 0;
        return new OwnOrderLineup(
                ranks, positions, new Runs(size, Marks.of(size, startsTie, memory, cancellation), memory), counted);
    }

    @Override
    public Lineup fork() {
        return new OwnOrderLineup(rankOfPosition, positionOfRank, ties, counted.fork());
    }

    @Override
    public int size(Frames frames, int row) {
        return countBelow(frames, row, rankOfPosition.length);
    }

    @Override
    public int positionAt(Frames frames, int row, long index) {
        return index < 0 || index >= size(frames, row)
                ? NONE
                : positionOfRank[counted.select(frames.bounds(row), frames.pieces(), (int) index)];
    }

    @Override
    public int countBefore(Frames frames, int row, int position) {
        return countBelow(frames, row, rankOfPosition[position]);
    }

    @Override
    public int countThrough(Frames frames, int row, int position) {
        return countBelow(frames, row, rankOfPosition[position] + 1);
    }

    @Override
    public int firstTie(int position) {
        return positionOfRank[ties.start(rankOfPosition[position])];
    }

    @Override
    public int lastTie(int position) {
        return positionOfRank[ties.end(rankOfPosition[position]) - 1];
    }

    private int countBelow(Frames frames, int row, int rank) {
        return counted.countBelow(frames.bounds(row), frames.pieces(), rank);
    }
}
