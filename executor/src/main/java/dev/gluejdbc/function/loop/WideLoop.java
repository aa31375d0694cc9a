package dev.gluejdbc.function.loop;

import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.vector.FlatVector;

final class WideLoop implements Kernel {
    private final Wide.Operation operation;

    WideLoop(Wide.Operation operation) {
        this.operation = operation;
    }

    @Override
    public void apply(FlatVector[] arguments, FlatVector result, int count) {
        FlatVector first = arguments[0];
        FlatVector last = arguments[arguments.length - 1];
        for (int row = 0; row < count; row++) {
            Wide value = new Wide(first, row);
            operation.apply(value, new Wide(last, row));
            value.store(result, row);
        }
    }
}
