package dev.gluejdbc.function.loop;

import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.vector.DoubleVector;
import dev.gluejdbc.vector.FlatVector;
import java.util.function.DoubleUnaryOperator;

final class DoubleLoop implements Kernel {
    private final DoubleUnaryOperator operation;

    DoubleLoop(DoubleUnaryOperator operation) {
        this.operation = operation;
    }

    @Override
    public void apply(FlatVector[] arguments, FlatVector result, int count) {
        double[] in = ((DoubleVector) arguments[0]).values();
        double[] out = ((DoubleVector) result).values();
        for (int row = 0; row < count; row++) {
            out[row] = operation.applyAsDouble(in[row]);
        }
    }
}
