package dev.gluejdbc.vector;

import dev.gluejdbc.error.Checkpoint;
import java.util.Arrays;

/**
 * A set of some rows of one vector, such as the elements of one list, that finds equal values. It is made to be cleared
 * and filled again for each list: a few members are compared one by one, and only more get a hash table. No row given
 * to it may be NULL.
 */
public final class RangeSet {
    private static final int FEW = 8;

    private FlatVector values = new LongVector();
    private int[] members = new int[FEW];
    private int size;

    /** Open addressing over the members' rows, counted from 1. Only the first {@code slots} are in use. */
    private int[] table = {};

    private int slots;

    /** Empties the set, whose members are from now on rows of this vector. */
    public void clear(FlatVector vector) {
        values = vector;
        size = 0;
        slots = 0;
    }

    public int size() {
        return size;
    }

    /** The row of the member that equals the given value, or -1. */
    public int find(FlatVector other, int otherRow) {
        if (slots > 0) {
            return table[slotOf(other, otherRow)] - 1;
        }
        for (int index = 0; index < size; index++) {
            if (values.compare(members[index], other, otherRow) == 0) {
                return members[index];
            }
        }
        return -1;
    }

    /** Adds the row and returns -1, unless a member equals it: then it returns that member's row. */
    public int add(int row) {
        int earlier = find(values, row);
        if (earlier >= 0) {
            return earlier;
        }
        if (size == members.length) {
            members = Arrays.copyOf(members, 2 * size);
        }
        members[size++] = row;
        if (size > FEW && 2 * size > slots) {
            rehash();
        } else if (slots > 0) {
            table[slotOf(values, row)] = row + 1;
        }
        return -1;
    }

    /** Becomes the distinct values of a range, which may hold NULLs and has them left out. */
    public void fill(FlatVector vector, int start, int length) {
        clear(vector);
        for (int row = start; row < start + length; row++) {
            Checkpoint.pass();
            if (!vector.isNull(row)) {
                add(row);
            }
        }
    }

    /** The row of the member that was added as the {@code index}th, from 0. */
    public int member(int index) {
        return members[index];
    }

    private void rehash() {
        slots = 4 * Integer.highestOneBit(size);
        if (table.length < slots) {
            table = new int[slots];
        } else {
            Arrays.fill(table, 0, slots, 0);
        }
        for (int index = 0; index < size; index++) {
            table[slotOf(values, members[index])] = members[index] + 1;
        }
    }

    /** The slot that holds the value, or the empty one where it belongs. */
    private int slotOf(FlatVector other, int otherRow) {
        int slot = (int) other.hash(otherRow) & (slots - 1);
        while (table[slot] != 0 && values.compare(table[slot] - 1, other, otherRow) != 0) {
            slot = (slot + 1) & (slots - 1);
        }
        return slot;
    }
}
