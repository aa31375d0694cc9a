package dev.gluejdbc.expression;

import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** {@code input IN (candidates)}, all of one type. There is at least one candidate. */
public record InList(Expression input, Candidates candidates) implements Expression {
    public InList(Expression input, List<Expression> candidates) {
        this(input, Candidates.of(candidates));
    }

    @Override
    public Type type() {
        return SimpleType.BOOLEAN;
    }

    @Override
    public List<Expression> children() {
        return Stream.concat(Stream.of(input), candidates.stream()).toList();
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new InList(children.get(0), children.subList(1, children.size()));
    }

    @Override
    public Expression mapChildren(UnaryOperator<Expression> rewrite) {
        return candidates.areConstant()
                ? new InList(rewrite.apply(input), candidates)
                : Expression.super.mapChildren(rewrite);
    }
}
