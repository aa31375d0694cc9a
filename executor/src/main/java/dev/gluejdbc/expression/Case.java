package dev.gluejdbc.expression;

import dev.gluejdbc.type.Type;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The result of the first branch whose condition is true. Each part sees only the rows that reach it. */
public record Case(List<Branch> branches, Expression otherwise) implements Expression {
    public record Branch(Expression condition, Expression result) {}

    @Override
    public Type type() {
        return otherwise.type();
    }

    @Override
    public List<Expression> children() {
        Stream<Expression> pairs = branches.stream().flatMap(branch -> Stream.of(branch.condition, branch.result));
        return Stream.concat(pairs, Stream.of(otherwise)).toList();
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        List<Branch> rebuilt = IntStream.range(0, branches.size())
                .mapToObj(index -> new Branch(children.get(2 * index), children.get(2 * index + 1)))
                .toList();
        return new Case(rebuilt, children.get(children.size() - 1));
    }
}
