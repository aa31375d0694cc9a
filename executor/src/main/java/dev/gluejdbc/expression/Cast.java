package dev.gluejdbc.expression;

import dev.gluejdbc.kernel.ScalarFunction;
import dev.gluejdbc.type.Type;
import java.util.List;

/** A conversion. Its function is named {@code CAST}, or {@code TRY_CAST} if it gives NULL instead of failing. */
public record Cast(ScalarFunction function, Expression input) implements Expression {
    @Override
    public Type type() {
        return function.result();
    }

    @Override
    public List<Expression> children() {
        return List.of(input);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Cast(function, children.get(0));
    }
}
