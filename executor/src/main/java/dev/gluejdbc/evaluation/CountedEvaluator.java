package dev.gluejdbc.evaluation;

import dev.gluejdbc.memory.WorkingMemory;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Vector;
import org.jspecify.annotations.Nullable;

/** The root of a compiled expression, which keeps its buffers counted for as long as it is used. */
final class CountedEvaluator extends Evaluator {
    private final Evaluator root;
    private final WorkingMemory.Share share;

    CountedEvaluator(Evaluator root, WorkingMemory.Share share) {
        this.root = root;
        this.share = share;
    }

    @Override
    public Vector evaluate(Batch batch) {
        share.count();
        return root.evaluate(batch);
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        share.count();
        return root.flat(batch, rows, count);
    }

    @Override
    public int select(Batch batch, int @Nullable [] rows, int count, int[] selected) {
        share.count();
        return root.select(batch, rows, count, selected);
    }
}
