package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.formats.ColumnReader;
import dev.gluejdbc.formats.Conversion;
import dev.gluejdbc.formats.Selection;
import dev.gluejdbc.spi.ValueRange;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.Vector;
import java.util.Optional;

/** Stands in for a column chunk of which only the extremes matter: the first row has the least value, and the others the greatest. */
record Extremes(Type type, Object min, Object max, int rows) implements ColumnReader {
    /** Empty unless the footer's bounds are values of the chunk, and are still its extremes after the conversion. */
    static Optional<Extremes> of(ChunkMetadata chunk, Conversion conversion) {
        ValueRange stored = chunk.statistics().range();
        ValueRange converted = conversion.apply(stored);
        Object min = stored.min();
        Object max = stored.max();
        return chunk.statistics().boundsAreValues()
                        && min != null
                        && max != null
                        && converted.min() != null
                        && converted.max() != null
                ? Optional.of(new Extremes(chunk.column().type(), min, max, chunk.rows()))
                : Optional.empty();
    }

    @Override
    public int seek(int row) {
        return row == 0 ? 1 : rows;
    }

    @Override
    public Vector read(Selection selected) {
        return DictionaryVector.constant(type, selected.row(0) == 0 ? min : max);
    }
}
