package dev.gluejdbc.execution.join;

import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Lists the candidate pairs of one probe batch, a batch of them at a time. Where all are wanted, they come in the order of the probe rows. */
final class Pairs {
    private final JoinTable table;
    private final int[] probeRows = new int[Batch.MAX_ROWS];
    private final int[] buildAddresses = new int[Batch.MAX_ROWS];
    /** The probe rows whose key was found, and the key numbers. */
    private final int[] hitRows = new int[Batch.MAX_ROWS];

    private final int[] hitNumbers = new int[Batch.MAX_ROWS];
    private int hits;
    private int nextHit;
    private int takenOfHit;
    private int count;

    private final @Nullable BoundIndex bounds;
    private FlatVector @Nullable [] probeOperands;

    /** By hit, what the bounds leave of its run. */
    private final int[] places;

    private final int[] ends;

    /** How many candidates each hit gets in this pass, and how many hits have some left for the next. */
    private int share;

    private int unfinished;

    Pairs(JoinTable table, @Nullable BoundIndex bounds) {
        this.table = table;
        this.bounds = bounds;
        places = new int[bounds == null ? 0 : Batch.MAX_ROWS];
        ends = new int[places.length];
    }

    /** @param operands the probe side of each bound, if the index can be searched */
    void start(int[] numbers, int rows, FlatVector @Nullable [] operands) {
        probeOperands = operands;
        int found = 0;
        for (int row = 0; row < rows; row++) {
            hitRows[found] = row;
            hitNumbers[found] = numbers[row];
            found += ~numbers[row] >>> 31;
        }
        hits = found;
        nextHit = 0;
        takenOfHit = 0;
        share = 1;
        for (int hit = 0; bounds != null && operands != null && hit < hits; hit++) {
            int from = table.starts()[hitNumbers[hit]];
            ends[hit] = bounds.edge(true, operands, hitRows[hit], from, table.starts()[hitNumbers[hit] + 1]);
            places[hit] = bounds.next(
                    operands, hitRows[hit], bounds.edge(false, operands, hitRows[hit], from, ends[hit]), ends[hit]);
        }
    }

    boolean hasMore() {
        return nextHit < hits;
    }

    /** Lists the next pairs, leaving out the probe rows that are flagged as {@code settled}. */
    void advance(boolean @Nullable [] settled) {
        if (bounds != null && probeOperands != null) {
            count = 0;
            if (settled == null) {
                listInOrder(bounds, probeOperands);
            } else {
                listInPasses(bounds, probeOperands, settled);
            }
            return;
        }
        int[] addresses = table.addresses();
        if (table.isUnique()) {
            System.arraycopy(hitRows, 0, probeRows, 0, hits);
            for (int hit = 0; hit < hits; hit++) {
                buildAddresses[hit] = addresses[hitNumbers[hit]];
            }
            count = hits;
            nextHit = hits;
            return;
        }
        int[] starts = table.starts();
        int listed = 0;
        while (nextHit < hits && listed < Batch.MAX_ROWS) {
            int row = hitRows[nextHit];
            int from = starts[hitNumbers[nextHit]] + takenOfHit;
            int left = settled != null && settled[row] ? 0 : starts[hitNumbers[nextHit] + 1] - from;
            int taken = Math.min(left, Batch.MAX_ROWS - listed);
            for (int index = 0; index < taken; index++) {
                probeRows[listed] = row;
                buildAddresses[listed++] = addresses[from + index];
            }
            takenOfHit = taken == left ? 0 : takenOfHit + taken;
            nextHit += taken == left ? 1 : 0;
        }
        count = listed;
    }

    private void listInOrder(BoundIndex index, FlatVector[] operands) {
        while (nextHit < hits && list(index, operands, Batch.MAX_ROWS)) {
            nextHit++;
        }
    }

    /** The first partner settles a row, and is mostly among its first candidates. So each pass gives a row twice as many. */
    private void listInPasses(BoundIndex index, FlatVector[] operands, boolean[] settled) {
        for (; nextHit < hits && count + share <= Batch.MAX_ROWS; nextHit++) {
            if (!settled[hitRows[nextHit]] && !list(index, operands, count + share)) {
                hitRows[unfinished] = hitRows[nextHit];
                places[unfinished] = places[nextHit];
                ends[unfinished++] = ends[nextHit];
            }
        }
        if (nextHit == hits) {
            hits = unfinished;
            nextHit = 0;
            unfinished = 0;
            share = Math.min(2 * share, Batch.MAX_ROWS);
        }
    }

    /** Lists candidates of the next hit until there are {@code room} pairs, and tells whether those were all that it has. */
    private boolean list(BoundIndex index, FlatVector[] operands, int room) {
        int row = hitRows[nextHit];
        int end = ends[nextHit];
        int place = places[nextHit];
        for (; place < end && count < room; place = index.next(operands, row, place + 1, end)) {
            probeRows[count] = row;
            buildAddresses[count++] = table.addresses()[place];
        }
        places[nextHit] = place;
        return place >= end;
    }

    /** Keeps only the listed pairs. */
    void retain(int[] kept, int keptCount) {
        for (int index = 0; index < keptCount; index++) {
            probeRows[index] = probeRows[kept[index]];
            buildAddresses[index] = buildAddresses[kept[index]];
        }
        count = keptCount;
    }

    /** Becomes the probe rows whose flag is as wanted, each with the null address. */
    void listAlone(boolean[] flags, boolean wanted, int rows) {
        int listed = 0;
        for (int row = 0; row < rows; row++) {
            probeRows[listed] = row;
            listed += flags[row] == wanted ? 1 : 0;
        }
        Arrays.fill(buildAddresses, 0, listed, table.rows().nullAddress());
        count = listed;
    }

    /** Becomes every probe row in order, with its one address. */
    void listAll(int[] addresses, int rows) {
        for (int row = 0; row < rows; row++) {
            probeRows[row] = row;
        }
        System.arraycopy(addresses, 0, buildAddresses, 0, rows);
        count = rows;
    }

    int count() {
        return count;
    }

    int[] probeRows() {
        return probeRows;
    }

    int[] buildAddresses() {
        return buildAddresses;
    }
}
