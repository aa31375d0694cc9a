package dev.gluejdbc.jdbc;

import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.jdbc.value.NestedTypes;
import dev.gluejdbc.session.Heading;
import dev.gluejdbc.session.Rows;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.FlatVector;
import java.util.List;
import java.util.stream.IntStream;

/** Turns the columns that the engine gives into those that the caller has asked to see. */
final class Presentation {
    private final Heading heading;
    private final List<Evaluator> evaluators;
    private final int maxFieldSize;

    /** @param maxFieldSize the most bytes of a VARCHAR or BLOB, or 0 for no limit */
    Presentation(Rows rows, NestedTypes nestedTypes, int maxFieldSize) {
        this.heading = nestedTypes.shown(rows.heading());
        this.evaluators = rows.fields().stream()
                .map(field -> nestedTypes.evaluator(field.type(), rows.zone()))
                .toList();
        this.maxFieldSize = maxFieldSize;
    }

    Heading heading() {
        return heading;
    }

    /** The vector is valid until the next call for the same column. */
    FlatVector column(Batch batch, int index) {
        int size = batch.size();
        FlatVector vector = evaluators.get(index).flat(new Batch(size, batch.column(index)), null, size);
        Type type = heading.fields().get(index).type();
        return maxFieldSize > 0 && (type == SimpleType.VARCHAR || type == SimpleType.BLOB)
                ? truncated((BytesVector) vector, size, type == SimpleType.VARCHAR)
                : vector;
    }

    /** A view of the same bytes, since the vector may belong to a table. Text is cut between two characters. */
    private BytesVector truncated(BytesVector whole, int size, boolean isText) {
        BytesVector cut = new BytesVector();
        cut.gather(whole, IntStream.range(0, size).toArray(), size);
        for (int row = 0; row < size; row++) {
            if (!cut.isNull(row) && cut.lengths()[row] > maxFieldSize) {
                int length = maxFieldSize;
                while (isText && length > 0 && (cut.data()[cut.starts()[row] + length] & 0xC0) == 0x80) {
                    length--;
                }
                cut.lengths()[row] = length;
            }
        }
        return cut;
    }
}
