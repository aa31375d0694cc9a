package dev.gluejdbc.function.loop;

import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.vector.FlatVector;
import java.util.function.BiConsumer;

final class TextLoop implements Kernel {
    private final BiConsumer<Row, StringBuilder> operation;

    TextLoop(BiConsumer<Row, StringBuilder> operation) {
        this.operation = operation;
    }

    @Override
    public void apply(FlatVector[] arguments, FlatVector result, int count) {
        Row row = new Row(arguments, result);
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < count; index++) {
            Checkpoint.pass();
            row.moveTo(index);
            text.setLength(0);
            operation.accept(row, text);
            row.setText(text);
        }
    }
}
