package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.formats.Buffers;
import dev.gluejdbc.formats.FileErrors;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.ListVector;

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

    /** Marks which of the {@code values} values of a node at the level are NULL. */
    void markNulls(Level level, int values, FlatVector into) {
        int found = 0;
        for (int entry = 0; entry < count; entry++) {
            if (starts(level, entry)) {
                if (definitions[entry] < level.defined() && found < values) {
                    into.setNull(found);
                }
                found++;
            }
        }
        checkCount(found, values);
    }

    /** Finds the ranges of {@code lists} lists, and returns how many elements they have together. */
    int findRanges(Level level, Level elementLevel, int lists, ListVector into) {
        int[] starts = into.starts();
        int found = 0;
        int elements = 0;
        for (int entry = 0; entry < count; entry++) {
            if (starts(level, entry)) {
                if (found < lists) {
                    starts[found] = elements;
                }
                found++;
            }
            if (repetitions[entry] == elementLevel.repetition()
                    && (entry == 0 || Math.min(definitions[entry - 1], definitions[entry]) < elementLevel.exists())) {
                throw FileErrors.corrupt("a list that is empty or NULL has further elements");
            }
            elements += starts(elementLevel, entry) ? 1 : 0;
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

    private boolean starts(Level level, int entry) {
        return repetitions[entry] <= level.repetition() && definitions[entry] >= level.exists();
    }
}
