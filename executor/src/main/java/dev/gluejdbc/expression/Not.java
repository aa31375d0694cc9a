package dev.gluejdbc.expression;

import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.List;

/** NULL stays NULL. */
public record Not(Expression input) implements Expression {
    @Override
    public Type type() {
        return SimpleType.BOOLEAN;
    }

    @Override
    public List<Expression> children() {
        return List.of(input);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Not(children.get(0));
    }
}
