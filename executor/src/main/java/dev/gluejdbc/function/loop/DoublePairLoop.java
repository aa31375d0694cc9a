package dev.gluejdbc.function.loop;

import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.vector.DoubleVector;
import dev.gluejdbc.vector.FlatVector;
import java.util.function.DoubleBinaryOperator;

final class DoublePairLoop implements Kernel {
    private final DoubleBinaryOperator operation;

    DoublePairLoop(DoubleBinaryOperator operation) {
        this.operation = operation;
    }

    @Override
    public void apply(FlatVector[] arguments, FlatVector result, int count) {
        double[] left = ((DoubleVector) arguments[0]).values();
        double[] right = ((DoubleVector) arguments[1]).values();
        double[] out = ((DoubleVector) result).values();
        for (int row = 0; row < count; row++) {
            out[row] = operation.applyAsDouble(left[row], right[row]);
        }
    }
}
