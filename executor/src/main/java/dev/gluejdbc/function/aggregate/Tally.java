package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Hashing;
import java.util.List;
import java.util.function.LongConsumer;

/** Each group's distinct rows in the order of their first occurrence, and how often each came. NULL equals NULL. */
final class Tally {
    private static final int FIRST_SLOTS = 16;
    private static final int MAX_SLOTS = 1 << 30;

    /** Its count, group, hash and link, and two slots. */
    private static final int BYTES_PER_ENTRY = Long.BYTES + 5 * Integer.BYTES;

    private final GroupedRows entries;
    private LongConsumer growth = bytes -> {};
    private long[] counts = {};
    private int[] groups = {};
    private int[] hashes = {};

    /** An open hash table of entry numbers plus one, at most half full. */
    private int[] slots = new int[FIRST_SLOTS];

    Tally(List<Type> types) {
        entries = new GroupedRows(types);
    }

    void announceGrowthTo(LongConsumer listener) {
        growth = listener;
        entries.announceGrowthTo(listener);
    }

    GroupedRows entries() {
        return entries;
    }

    long countOf(int entry) {
        return counts[entry];
    }

    /** Counts a row {@code times} times, and returns its entry. */
    int add(int group, FlatVector[] source, int row, long times) {
        long hash = Hashing.of(group);
        for (int column = 0; column < entries.columns().length; column++) {
            hash = Hashing.combine(hash, source[column].hashNullable(row));
        }
        int mask = slots.length - 1;
        int slot = (int) hash & mask;
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            int entry = slots[slot] - 1;
            if (hashes[entry] == (int) hash && groups[entry] == group && holds(entry, source, row)) {
                counts[entry] += times;
                return entry;
            }
        }
        int entry = entries.append(group, source, row);
        if (entry == counts.length) {
            growth.accept((long) entry * BYTES_PER_ENTRY);
        }
        counts = Growth.atLeast(counts, entry + 1L);
        groups = Growth.atLeast(groups, entry + 1L);
        hashes = Growth.atLeast(hashes, entry + 1L);
        counts[entry] = times;
        groups[entry] = group;
        hashes[entry] = (int) hash;
        slots[slot] = entry + 1;
        if (entries.size() > slots.length / 2) {
            rehash();
        }
        return entry;
    }

    void addAll(int group, Tally source, int sourceGroup) {
        for (int entry : source.entries.rowsOf(sourceGroup)) {
            add(group, source.entries.columns(), entry, source.counts[entry]);
        }
    }

    private boolean holds(int entry, FlatVector[] source, int row) {
        FlatVector[] columns = entries.columns();
        for (int column = 0; column < columns.length; column++) {
            if (columns[column].compareNullsLast(entry, source[column], row) != 0) {
                return false;
            }
        }
        return true;
    }

    private void rehash() {
        if (slots.length == MAX_SLOTS) {
            throw Growth.tooMany();
        }
        slots = new int[2 * slots.length];
        int mask = slots.length - 1;
        for (int entry = 0; entry < entries.size(); entry++) {
            int slot = hashes[entry] & mask;
            while (slots[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = entry + 1;
        }
    }

    long retainedBytes() {
        return entries.retainedBytes()
                + (long) counts.length * Long.BYTES
                + ((long) groups.length + hashes.length + slots.length) * Integer.BYTES;
    }
}
