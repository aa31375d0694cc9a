package dev.gluejdbc.execution.join;

import dev.gluejdbc.vector.Batch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Lists the candidate pairs of one probe batch, a batch of them at a time, in the order of the probe rows. */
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

    Pairs(JoinTable table) {
        this.table = table;
    }

    void start(int[] numbers, int rows) {
        int found = 0;
        for (int row = 0; row < rows; row++) {
            hitRows[found] = row;
            hitNumbers[found] = numbers[row];
            found += ~numbers[row] >>> 31;
        }
        hits = found;
        nextHit = 0;
        takenOfHit = 0;
    }

    boolean hasMore() {
        return nextHit < hits;
    }

    /** Lists the next pairs, leaving out the probe rows that are flagged as {@code settled}. */
    void advance(boolean @Nullable [] settled) {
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
