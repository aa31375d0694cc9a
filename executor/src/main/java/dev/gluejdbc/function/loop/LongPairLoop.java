package dev.gluejdbc.function.loop;

import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import java.util.function.LongBinaryOperator;

final class LongPairLoop implements Kernel {
    private final LongBinaryOperator operation;

    LongPairLoop(LongBinaryOperator operation) {
        this.operation = operation;
    }

    @Override
    public void apply(FlatVector[] arguments, FlatVector result, int count) {
        long[] left = ((LongVector) arguments[0]).values();
        long[] right = ((LongVector) arguments[1]).values();
        long[] out = ((LongVector) result).values();
        for (int row = 0; row < count; row++) {
            out[row] = operation.applyAsLong(left[row], right[row]);
        }
    }
}
