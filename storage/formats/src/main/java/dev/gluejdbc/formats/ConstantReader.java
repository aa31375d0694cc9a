package dev.gluejdbc.formats;

import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.Vector;

/** A partition key, or a column that the file lacks. */
final class ConstantReader implements ColumnReader {
    private final Vector value;

    ConstantReader(Literal literal) {
        value = DictionaryVector.constant(literal.type(), literal.value());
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
