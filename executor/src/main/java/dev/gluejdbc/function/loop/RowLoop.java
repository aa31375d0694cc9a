package dev.gluejdbc.function.loop;

import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.vector.FlatVector;
import java.util.function.Consumer;

final class RowLoop implements Kernel {
    private final Consumer<Row> operation;

    RowLoop(Consumer<Row> operation) {
        this.operation = operation;
    }

    @Override
    public void apply(FlatVector[] arguments, FlatVector result, int count) {
        Row row = new Row(arguments, result);
        for (int index = 0; index < count; index++) {
            Checkpoint.pass();
            row.moveTo(index);
            operation.accept(row);
        }
    }
}
