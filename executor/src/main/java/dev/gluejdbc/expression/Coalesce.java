package dev.gluejdbc.expression;

import dev.gluejdbc.type.Type;
import java.util.List;

/** The first of its inputs, all of one type, that is not NULL. Each sees only the rows that reach it. */
public record Coalesce(List<Expression> inputs) implements Expression {
    @Override
    public Type type() {
        return inputs.get(0).type();
    }

    @Override
    public List<Expression> children() {
        return inputs;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Coalesce(children);
    }
}
