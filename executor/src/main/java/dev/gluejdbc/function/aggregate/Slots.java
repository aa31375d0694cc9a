package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;

/** One replaceable value of any type for each group. Replaced strings and elements are reclaimed, so memory follows what is held. */
final class Slots {
    private static final int MIN_GARBAGE_BYTES = 4096;

    private final Type type;
    private FlatVector values;
    private boolean[] filled = {};
    private long heldBytes;
    private long garbageBytes;

    Slots(Type type) {
        this.type = type;
        values = FlatVector.of(type);
    }

    void ensureGroups(int count) {
        filled = Growth.atLeast(filled, count);
        values.grow(filled.length);
    }

    /** Whether the group has been given a value, if only NULL. */
    boolean isFilled(int group) {
        return filled[group];
    }

    /** Row {@code n} is the value of group {@code n}, if that is filled. */
    FlatVector values() {
        return values;
    }

    void set(int group, FlatVector source, int row) {
        if (values instanceof LongVector longs && !source.isNull(row)) {
            longs.forget(group);
            longs.values()[group] = ((LongVector) source).values()[row];
            filled[group] = true;
            return;
        }
        long replaced = filled[group] ? values.contentBytes(group) : 0;
        values.forget(group);
        values.copy(source, row, group);
        filled[group] = true;
        heldBytes += values.contentBytes(group) - replaced;
        garbageBytes += replaced;
        // Waiting for as much garbage as there is to copy keeps the cost per byte constant.
        if (garbageBytes > heldBytes + filled.length + MIN_GARBAGE_BYTES) {
            FlatVector compact = FlatVector.of(type);
            compact.reset(filled.length);
            copyTo(0, filled.length, compact);
            values = compact;
            garbageBytes = 0;
        }
    }

    /** Groups that are not filled become NULL. */
    void copyTo(int firstGroup, int count, FlatVector result) {
        for (int row = 0; row < count; row++) {
            if (filled[firstGroup + row]) {
                result.copy(values, firstGroup + row, row);
            } else {
                result.setNull(row);
            }
        }
    }

    long retainedBytes() {
        return values.retainedBytes() + filled.length;
    }
}
