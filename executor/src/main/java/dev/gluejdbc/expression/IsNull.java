package dev.gluejdbc.expression;

import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.List;

/** Never NULL itself. */
public record IsNull(Expression input) implements Expression {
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
        return new IsNull(children.get(0));
    }
}
