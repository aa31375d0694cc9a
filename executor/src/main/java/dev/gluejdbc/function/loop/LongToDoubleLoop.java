package dev.gluejdbc.function.loop;

import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.vector.DoubleVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import java.util.function.LongToDoubleFunction;

final class LongToDoubleLoop implements Kernel {
    private final LongToDoubleFunction operation;

    LongToDoubleLoop(LongToDoubleFunction operation) {
        this.operation = operation;
    }

    @Override
    public void apply(FlatVector[] arguments, FlatVector result, int count) {
        long[] in = ((LongVector) arguments[0]).values();
        double[] out = ((DoubleVector) result).values();
        for (int row = 0; row < count; row++) {
            out[row] = operation.applyAsDouble(in[row]);
        }
    }
}
