package dev.gluejdbc.evaluation;

import dev.gluejdbc.type.Form;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import org.jspecify.annotations.Nullable;

/** CASE. Each branch is computed for just its own rows, and scattered into the result. */
final class CaseEvaluator extends Evaluator {
    /** Conditions and results in turn, then the ELSE. */
    private final Evaluator[] parts;

    /** With one WHEN and an ELSE that is at hand, it is cheaper to give all rows the ELSE first than to list those that keep it. */
    private final boolean overwritesElse;

    private final PendingRows pending;
    private final FlatVector result;
    private final Scratch takenRows;
    private final Scratch targetRows;

    CaseEvaluator(Type type, Evaluator[] parts, EvaluatorBuffers buffers) {
        pending = new PendingRows(buffers);
        takenRows = buffers.scratch();
        targetRows = buffers.scratch();
        this.parts = parts;
        overwritesElse = parts.length == 3
                && (parts[2] instanceof LiteralEvaluator || parts[2] instanceof ColumnEvaluator)
                && (type.form() == Form.LONG || type.form() == Form.DOUBLE);
        this.result = buffers.vector(type);
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        result.reset(count);
        if (rows == null && overwritesElse) {
            result.copyRange(parts[2].flat(batch, null, count), 0, 0, count);
            int[] taken = takenRows.atLeast(count);
            int takenCount = parts[0].select(batch, null, count, taken);
            if (takenCount > 0) {
                result.scatter(parts[1].flat(batch, taken, takenCount), taken, takenCount);
            }
            return result;
        }
        pending.start(rows, count);
        int[] taken = takenRows.atLeast(count);
        int[] targets = targetRows.atLeast(count);
        for (int part = 0; part + 1 < parts.length && pending.count() > 0; part += 2) {
            int takenCount = parts[part].select(batch, pending.selection(), pending.count(), taken);
            if (takenCount > 0) {
                pending.remove(taken, takenCount, targets);
                result.scatter(parts[part + 1].flat(batch, taken, takenCount), targets, takenCount);
            }
        }
        if (pending.count() > 0) {
            FlatVector otherwise = parts[parts.length - 1].flat(batch, pending.batchRows(), pending.count());
            result.scatter(otherwise, pending.resultRows(), pending.count());
        }
        return result;
    }
}
