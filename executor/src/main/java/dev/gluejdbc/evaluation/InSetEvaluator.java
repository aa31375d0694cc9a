package dev.gluejdbc.evaluation;

import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** IN over constants, by a hash table of them. */
final class InSetEvaluator extends Evaluator {
    private final Evaluator input;
    private final FlatVector members;
    private final boolean hasNull;
    /** Each holds a member's row plus one, or zero when free. */
    private final int[] slots;

    private final LongVector result;

    InSetEvaluator(Evaluator input, List<Literal> candidates, Buffers buffers) {
        result = buffers.truths();
        this.input = input;
        List<Object> values = candidates.stream()
                .<Object>map(Literal::value)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        members = FlatVector.of(candidates.get(0).type(), values);
        hasNull = candidates.stream().anyMatch(Literal::isNull);
        slots = new int[Integer.highestOneBit(values.size() + 1) * 8];
        for (int member = 0; member < values.size(); member++) {
            slots[slotOf(members, member)] = member + 1;
        }
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        FlatVector operand = input.flat(batch, rows, count);
        result.reset(count);
        long[] to = result.values();
        for (int row = 0; row < count; row++) {
            boolean found = !operand.isNull(row) && slots[slotOf(operand, row)] != 0;
            to[row] = found ? 1 : 0;
            if (operand.isNull(row) || (hasNull && !found)) {
                result.setNull(row);
            }
        }
        return result;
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
