package dev.gluejdbc.optimizer.filter;

import dev.gluejdbc.expression.Call;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.trino.ScalarTranslation;
import dev.gluejdbc.trino.TrinoCall;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The translation of an early test for a term that can fail. It is always right to let every row pass, and whoever writes a
 * filter can do better with the {@linkplain #termOf term}.
 *
 * @param layout the term's column behind each argument
 */
public record MayHold(Expression term, List<Column> layout) implements ScalarTranslation {
    /** The term that this is an early test for, over the test's own operands. Empty for any other expression. */
    public static Optional<Expression> termOf(Expression test) {
        if (!(test instanceof Call call && call.function().translation().orElse(null) instanceof MayHold early)) {
            return Optional.empty();
        }
        Map<Column, Expression> operands = new HashMap<>();
        for (int index = 0; index < early.layout.size(); index++) {
            operands.put(early.layout.get(index), call.arguments().get(index));
        }
        return Optional.of(early.term.substitute(operands));
    }

    @Override
    public String template(TrinoCall call) {
        return "true";
    }
}
