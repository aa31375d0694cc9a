package dev.gluejdbc.evaluation;

import dev.gluejdbc.kernel.Apart;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.Dictionary;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Gatherer;
import dev.gluejdbc.vector.LongVector;
import dev.gluejdbc.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Computes a function of one column once for each entry of its dictionary instead of for each row. The function cannot
 * fail, since a dictionary also holds the values of rows that a filter has removed.
 */
final class PerEntryEvaluator extends Evaluator {
    private final int position;
    private final Evaluator direct;
    private final Type type;
    private final Gatherer gatherer;
    private @Nullable Dictionary current;
    private long rowsSeen;
    private @Nullable Dictionary results;
    /** For a boolean, 1 at each entry where it is true. */
    private byte[] passes = {};

    /** The {@code direct} evaluator reads a batch of that one column. */
    PerEntryEvaluator(int position, Evaluator direct, Type type, EvaluatorBuffers buffers) {
        this.position = position;
        this.direct = direct;
        this.type = type;
        this.gatherer = buffers.gatherer(type);
    }

    @Override
    public Vector evaluate(Batch batch) {
        DictionaryVector mapped = map(batch.column(position), batch.size());
        return mapped != null ? mapped : direct.evaluate(narrow(batch));
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        DictionaryVector mapped = map(batch.column(position), count);
        if (mapped == null) {
            return direct.flat(narrow(batch), rows, count);
        }
        return rows == null ? gatherer.flatten(mapped, count) : gatherer.gatherFlat(mapped, rows, count);
    }

    @Override
    public int select(Batch batch, int @Nullable [] rows, int count, int[] selected) {
        DictionaryVector mapped = map(batch.column(position), count);
        if (mapped == null) {
            return direct.select(narrow(batch), rows, count, selected);
        }
        int[] ids = mapped.ids();
        byte[] passing = passes;
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows == null ? index : rows[index];
            selected[kept] = row;
            kept += passing[ids[row]];
        }
        return kept;
    }

    private Batch narrow(Batch batch) {
        return new Batch(batch.size(), batch.column(position));
    }

    /** The results under the column's own ids; null until the dictionary has served as many rows as it has entries. */
    private @Nullable DictionaryVector map(Vector column, int count) {
        if (!(column instanceof DictionaryVector encoded)) {
            return null;
        }
        Dictionary dictionary = encoded.dictionary();
        if (dictionary != current) {
            current = dictionary;
            results = null;
            rowsSeen = 0;
        }
        rowsSeen += count;
        if (results == null && rowsSeen >= dictionary.size()) {
            results = Apart.get(() -> compute(dictionary));
        }
        return results == null ? null : new DictionaryVector(results, encoded.ids());
    }

    private Dictionary compute(Dictionary dictionary) {
        int size = dictionary.size();
        FlatVector values = FlatVector.of(type);
        values.reset(size);
        Batch entries = new Batch(size, dictionary.values());
        int[] some = new int[Math.min(size, Batch.MAX_ROWS)];
        // A batch at a time, which keeps the buffers of the expression as small as rows need them.
        for (int first = 0; first < size; first += some.length) {
            int start = first;
            int count = Math.min(some.length, size - first);
            Arrays.setAll(some, index -> start + index);
            values.copyRange(direct.flat(entries, first == 0 ? null : some, count), 0, first, count);
        }
        if (type == SimpleType.BOOLEAN) {
            passes = new byte[size];
            for (int entry = 0; entry < size; entry++) {
                passes[entry] = values.isNull(entry) ? 0 : (byte) ((LongVector) values).values()[entry];
            }
        }
        return new Dictionary(values, size);
    }
}
