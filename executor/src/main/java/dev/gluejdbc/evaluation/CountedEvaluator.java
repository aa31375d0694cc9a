package dev.gluejdbc.evaluation;

import dev.gluejdbc.kernel.Apart;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The root of a compiled expression, which keeps its buffers counted for as long as it is used. */
final class CountedEvaluator extends Evaluator {
    private final Evaluator root;
    private final EvaluatorBuffers buffers;

    CountedEvaluator(Evaluator root, EvaluatorBuffers buffers) {
        this.root = root;
        this.buffers = buffers;
    }

    @Override
    public Vector evaluate(Batch batch) {
        buffers.share().count();
        return Apart.get(() -> root.evaluate(batch));
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        buffers.share().count();
        return Apart.get(() -> root.flat(batch, rows, count));
    }

    @Override
    public int select(Batch batch, int @Nullable [] rows, int count, int[] selected) {
        buffers.share().count();
        return Apart.count(() -> root.select(batch, rows, count, selected));
    }

    @Override
    List<FlatVector> unboundedBuffers() {
        return buffers.unbounded();
    }
}
