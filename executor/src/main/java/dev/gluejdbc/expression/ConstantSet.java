package dev.gluejdbc.expression;

import dev.gluejdbc.type.ValueOrder;
import dev.gluejdbc.vector.FlatVector;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Constants of one type, which any number of threads may search. */
public final class ConstantSet {
    private final List<Object> values;
    private final FlatVector members;
    private final boolean hasNull;

    /** Each holds a member's row plus one, or zero when free. */
    private final int[] slots;

    private @Nullable List<Object> sorted;

    ConstantSet(List<Literal> constants) {
        values = constants.stream()
                .<Object>map(Literal::value)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        members = FlatVector.of(constants.get(0).type(), values);
        hasNull = constants.stream().anyMatch(Literal::isNull);
        slots = new int[Integer.highestOneBit(values.size() + 1) * 8];
        for (int member = 0; member < values.size(); member++) {
            slots[slotOf(members, member)] = member + 1;
        }
    }

    /** All but NULL, none twice. */
    public List<Object> values() {
        return values;
    }

    public boolean hasNull() {
        return hasNull;
    }

    /** The row is not NULL. */
    public boolean contains(FlatVector vector, int row) {
        return slots[slotOf(vector, row)] != 0;
    }

    /** Whether a value lies between the bounds or on one. A bound that is null is unknown. */
    public boolean overlaps(@Nullable Object min, @Nullable Object max) {
        if (min == null && max == null) {
            return !values.isEmpty();
        }
        List<Object> ascending = sorted();
        int found = min == null ? 0 : Collections.binarySearch(ascending, min, ValueOrder::compare);
        int first = found < 0 ? ~found : found;
        return first < ascending.size() && (max == null || ValueOrder.compare(ascending.get(first), max) <= 0);
    }

    private synchronized List<Object> sorted() {
        if (sorted == null) {
            sorted = values.stream().sorted(ValueOrder::compare).toList();
        }
        return sorted;
    }

    /** The slot that holds the value, or the free one where it belongs. */
    private int slotOf(FlatVector vector, int row) {
        int mask = slots.length - 1;
        int slot = (int) vector.hash(row) & mask;
        while (slots[slot] != 0 && members.compare(slots[slot] - 1, vector, row) != 0) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
