package dev.gluejdbc.evaluation;

import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Vector;
import org.jspecify.annotations.Nullable;

/** A constant. It is spread over a vector once, so that no kernel needs a variant for constants. */
final class LiteralEvaluator extends Evaluator {
    private final DictionaryVector constant;
    private final FlatVector spread;
    private int spreadRows;

    LiteralEvaluator(Literal literal) {
        constant = DictionaryVector.constant(literal.type(), literal.value());
        spread = FlatVector.of(literal.type());
    }

    @Override
    public Vector evaluate(Batch batch) {
        return constant;
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        if (count > spreadRows) {
            spreadRows = Math.max(count, 2 * spreadRows);
            spread.gather(constant.dictionary().values(), new int[spreadRows], spreadRows);
        }
        return spread;
    }
}
