package dev.gluejdbc.expression;

import dev.gluejdbc.kernel.ScalarFunction;
import dev.gluejdbc.type.Type;
import java.util.List;

/** A function or an arithmetic operator. The arguments have exactly the parameters' types. */
public record Call(ScalarFunction function, List<Expression> arguments) implements Expression {
    @Override
    public Type type() {
        return function.result();
    }

    @Override
    public List<Expression> children() {
        return arguments;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Call(function, children);
    }
}
