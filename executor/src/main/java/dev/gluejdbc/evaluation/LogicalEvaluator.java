package dev.gluejdbc.evaluation;

import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Three-valued AND and OR. A term is computed only for the rows that the earlier ones left open. */
final class LogicalEvaluator extends Evaluator {
    /** The value that settles a row: true for OR, false for AND. */
    private final long decisive;

    private final Evaluator[] terms;
    private final PendingRows pending;
    private final LongVector result;
    private final Scratch takenRows;
    private final Scratch targetRows;

    LogicalEvaluator(boolean isOr, Evaluator[] terms, EvaluatorBuffers buffers) {
        pending = new PendingRows(buffers);
        takenRows = buffers.scratch();
        targetRows = buffers.scratch();
        result = buffers.truths();
        this.decisive = isOr ? 1 : 0;
        this.terms = terms;
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        result.reset(count);
        Arrays.fill(result.values(), 0, count, 1 - decisive);
        pending.start(rows, count);
        for (int term = 0; term < terms.length && pending.count() > 0; term++) {
            settle((LongVector) terms[term].flat(batch, pending.selection(), pending.count()));
        }
        return result;
    }

    private void settle(LongVector term) {
        long[] values = term.values();
        long[] results = result.values();
        int[] resultRows = pending.resultRows();
        boolean[] unknown = term.nulls() == null && result.nulls() == null ? null : result.writableNulls();
        int open = 0;
        for (int index = 0; index < pending.count(); index++) {
            int target = resultRows[index];
            boolean isNull = term.isNull(index);
            boolean settles = !isNull && values[index] == decisive;
            results[target] = settles ? decisive : 1 - decisive;
            if (unknown != null) {
                unknown[target] = !settles && (isNull || unknown[target]);
            }
            pending.move(index, open);
            open += settles ? 0 : 1;
        }
        pending.truncate(open);
    }

    /** To a filter NULL is as good as false, so an AND at any depth hides those rows too from its later terms. */
    @Override
    public int select(Batch batch, int @Nullable [] rows, int count, int[] selected) {
        return decisive == 1 ? selectAny(batch, rows, count, selected) : selectAll(batch, rows, count, selected);
    }

    private int selectAny(Batch batch, int @Nullable [] rows, int count, int[] selected) {
        result.reset(count);
        long[] passes = result.values();
        Arrays.fill(passes, 0, count, 0);
        int[] taken = takenRows.atLeast(count);
        int[] targets = targetRows.atLeast(count);
        pending.start(rows, count);
        for (int term = 0; term < terms.length && pending.count() > 0; term++) {
            int takenCount = terms[term].select(batch, pending.selection(), pending.count(), taken);
            if (takenCount > 0) {
                pending.remove(taken, takenCount, targets);
                for (int index = 0; index < takenCount; index++) {
                    passes[targets[index]] = 1;
                }
            }
        }
        return listTrueRows(result, rows, count, selected);
    }

    private int selectAll(Batch batch, int @Nullable [] rows, int count, int[] selected) {
        int kept = terms[0].select(batch, rows, count, selected);
        for (int term = 1; term < terms.length && kept > 0; term++) {
            kept = terms[term].select(batch, rows == null && kept == count ? null : selected, kept, selected);
        }
        return kept;
    }
}
