package dev.gluejdbc.formats.cell;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.function.Casts;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.FlatVector;
import java.time.ZoneId;
import java.util.List;

/** Takes whatever SQL's CAST takes, for the spellings that are too rare for a format to have its own way. */
public final class CastParser implements CellParser {
    private final BytesVector text = new BytesVector();
    private final Batch batch = new Batch(1, text);
    private final Evaluator cast;

    /** The zone is that of an instant that names none. */
    public CastParser(Type type, ZoneId zone) {
        Column input = new Column(0, "cell", SimpleType.VARCHAR);
        cast = Evaluator.of(Casts.cast(input, type, zone), List.of(input));
    }

    @Override
    public boolean parse(byte[] data, int start, int end, FlatVector vector, int row) {
        text.reset(1);
        text.set(0, data, start, end - start);
        try {
            vector.copy(cast.flat(batch, null, 1), 0, row);
            return true;
        } catch (QueryException misfit) {
            if (misfit.isOutOfMemory()) {
                throw misfit;
            }
            // TRY_CAST would not do: it turns a list's bad element into NULL.
            return false;
        }
    }
}
