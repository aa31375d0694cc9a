package dev.gluejdbc.function.loop;

import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import java.util.function.LongUnaryOperator;

final class LongLoop implements Kernel {
    private final LongUnaryOperator operation;

    LongLoop(LongUnaryOperator operation) {
        this.operation = operation;
    }

    @Override
    public void apply(FlatVector[] arguments, FlatVector result, int count) {
        long[] in = ((LongVector) arguments[0]).values();
        long[] out = ((LongVector) result).values();
        for (int row = 0; row < count; row++) {
            out[row] = operation.applyAsLong(in[row]);
        }
    }
}
