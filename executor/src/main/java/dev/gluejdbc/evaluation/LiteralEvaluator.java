package dev.gluejdbc.evaluation;

import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Vector;
import org.jspecify.annotations.Nullable;

/** A constant. It is spread over a vector once, so that no kernel needs a variant for constants. */
final class LiteralEvaluator extends Evaluator {
    /** A vector that holds one of the constants that take turns with it. */
    static final class Spread {
        private final FlatVector values;
        private @Nullable LiteralEvaluator owner;
        private int rows;

        Spread(FlatVector values) {
            this.values = values;
        }
    }

    private final DictionaryVector constant;
    private final Spread spread;

    LiteralEvaluator(Literal literal, EvaluatorBuffers buffers) {
        constant = DictionaryVector.constant(literal.type(), literal.value());
        buffers.share().grow(constant.dictionary().values().retainedBytes());
        spread = buffers.spread(literal.type());
    }

    @Override
    public Vector evaluate(Batch batch) {
        return constant;
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        boolean isOwn = equals(spread.owner);
        if (!isOwn || count > spread.rows) {
            spread.owner = this;
            spread.rows = isOwn ? Math.max(count, 2 * spread.rows) : count;
            spread.values.gather(constant.dictionary().values(), new int[spread.rows], spread.rows);
        }
        return spread.values;
    }
}
