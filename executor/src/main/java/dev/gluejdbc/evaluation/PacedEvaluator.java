package dev.gluejdbc.evaluation;

import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression that makes strings or lists on its way to a number or a truth. It works through a batch at its own
 * {@link Pace}, so a filter, a scan or a join need not know.
 */
final class PacedEvaluator extends Evaluator {
    private final Evaluator inner;
    private final Pace pace;
    private final FlatVector result;
    private final Scratch scratch;

    PacedEvaluator(Evaluator inner, Type type, EvaluatorBuffers buffers) {
        this.inner = inner;
        pace = new Pace(List.of(inner), Batch.MAX_ROWS);
        result = buffers.vector(type);
        scratch = buffers.scratch();
    }

    @Override
    public Vector evaluate(Batch batch) {
        if (batch.size() > pace.rows()) {
            return flat(batch, null, batch.size());
        }
        Vector whole = inner.evaluate(batch);
        pace.computed(batch.size());
        return whole;
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        if (count <= pace.rows()) {
            FlatVector whole = inner.flat(batch, rows, count);
            pace.computed(count);
            return whole;
        }
        result.reset(count);
        for (int start = 0; start < count; ) {
            int size = Math.min(count - start, pace.rows());
            result.copyRange(inner.flat(batch, slice(rows, start, size), size), 0, start, size);
            pace.computed(size);
            start += size;
        }
        return result;
    }

    @Override
    public int select(Batch batch, int @Nullable [] rows, int count, int[] selected) {
        if (count <= pace.rows()) {
            int kept = inner.select(batch, rows, count, selected);
            pace.computed(count);
            return kept;
        }
        int kept = 0;
        for (int start = 0; start < count; ) {
            int size = Math.min(count - start, pace.rows());
            int[] slice = slice(rows, start, size);
            int passed = inner.select(batch, slice, size, slice);
            System.arraycopy(slice, 0, selected, kept, passed);
            kept += passed;
            pace.computed(size);
            start += size;
        }
        return kept;
    }

    private int[] slice(int @Nullable [] rows, int start, int size) {
        int[] slice = scratch.atLeast(size);
        for (int index = 0; index < size; index++) {
            slice[index] = rows == null ? start + index : rows[start + index];
        }
        return slice;
    }
}
