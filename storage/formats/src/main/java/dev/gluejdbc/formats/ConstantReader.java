package dev.gluejdbc.formats;

import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.Vector;

/** A partition key, or a column that the file lacks. */
final class ConstantReader implements ColumnReader {
    private final Vector value;
    private final boolean isBulky;

    ConstantReader(Literal literal) {
        value = DictionaryVector.constant(literal.type(), literal.value());
        isBulky =
                literal.value() instanceof Bytes bytes && bytes.array().length > BatchSize.USUAL_BYTES / Batch.MAX_ROWS;
    }

    @Override
    public boolean mayBeBulky() {
        return isBulky;
    }

    @Override
    public int seek(int row) {
        return Integer.MAX_VALUE;
    }

    @Override
    public Vector read(Selection rows) {
        return value;
    }
}
