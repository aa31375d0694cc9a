package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.formats.Buffers;
import dev.gluejdbc.formats.FileErrors;
import dev.gluejdbc.formats.Selection;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.ListVector;
import java.util.Arrays;

/** The levels of some whole rows of one leaf, from which the lists and structs above that leaf are rebuilt. */
final class Entries {
    private final Buffers buffers;
    private byte[] repetitions = {};
    private byte[] definitions = {};
    private int count;

    Entries(Buffers buffers) {
        this.buffers = buffers;
    }

    void clear() {
        count = 0;
    }

    void add(byte[] pageRepetitions, byte[] pageDefinitions, int from, int to) {
        repetitions = buffers.extended(repetitions, (long) count + to - from);
        definitions = buffers.extended(definitions, (long) count + to - from);
        System.arraycopy(pageRepetitions, from, repetitions, count, to - from);
        System.arraycopy(pageDefinitions, from, definitions, count, to - from);
        count += to - from;
    }

    /** Adds rows of a leaf that is in no list, which has one entry for each. */
    void addSingles(byte[] pageDefinitions, Selection rows) {
        int size = rows.count();
        repetitions = buffers.extended(repetitions, (long) count + size);
        definitions = buffers.extended(definitions, (long) count + size);
        Arrays.fill(repetitions, count, count + size, (byte) 0);
        if (rows.offsets() == null) {
            System.arraycopy(pageDefinitions, rows.first(), definitions, count, size);
        } else {
            for (int index = 0; index < size; index++) {
                definitions[count + index] = pageDefinitions[rows.row(index)];
            }
        }
        count += size;
    }

    /** Marks which of the {@code values} values of a node at the level are NULL. */
    void markNulls(Level level, int values, FlatVector into) {
        if (!hasNulls(level)) {
            return;
        }
        boolean[] nulls = into.writableNulls();
        int found = 0;
        for (int entry = 0; entry < count; entry++) {
            int starts = starts(level, entry);
            if (found < values) {
                // An entry that starts no value writes where the next one will.
                nulls[found] = definitions[entry] < level.defined();
            }
            found += starts;
        }
        checkCount(found, values);
    }

    private boolean hasNulls(Level level) {
        int exists = level.exists();
        int defined = level.defined();
        int signs = 0;
        for (int entry = 0; entry < count; entry++) {
            signs |= (definitions[entry] - defined) & (exists - 1 - definitions[entry]);
        }
        return signs < 0;
    }

    /** Finds the ranges of {@code lists} lists, and returns how many elements they have together. */
    int findRanges(Level level, Level elementLevel, int lists, ListVector into) {
        int[] starts = into.starts();
        int found = 0;
        int elements = 0;
        int faults = 0;
        // Lists have any lengths, so a branch on where one starts would be mispredicted.
        for (int entry = 0, wasEmpty = 1; entry < count; entry++) {
            if (found < lists) {
                starts[found] = elements;
            }
            found += starts(level, entry);
            elements += starts(elementLevel, entry);
            int isEmpty = (definitions[entry] - elementLevel.exists()) >>> 31;
            int goesOn = ((repetitions[entry] ^ elementLevel.repetition()) - 1) >>> 31;
            faults |= goesOn & (wasEmpty | isEmpty);
            wasEmpty = isEmpty;
        }
        if (faults != 0) {
            throw FileErrors.corrupt("a list that is empty or NULL has further elements");
        }
        checkCount(found, lists);
        int[] lengths = into.lengths();
        for (int list = 0, last = lists - 1; list <= last; list++) {
            lengths[list] = (list == last ? elements : starts[list + 1]) - starts[list];
        }
        return elements;
    }

    static void checkCount(int found, int expected) {
        if (found != expected) {
            throw FileErrors.corrupt("the parts of a nested column disagree on the length of a list");
        }
    }

    /** 1 if the entry is the first of a value at the level, and otherwise 0. */
    private int starts(Level level, int entry) {
        return ~((level.repetition() - repetitions[entry]) | (definitions[entry] - level.exists())) >>> 31;
    }
}
