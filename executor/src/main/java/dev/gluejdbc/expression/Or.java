package dev.gluejdbc.expression;

import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.Collection;
import java.util.List;

/** A term sees only the rows for which no earlier term was true. */
public record Or(List<Expression> terms) implements Expression {
    /** The flattened disjunction; FALSE if there are no terms. */
    public static Expression of(Collection<? extends Expression> terms) {
        List<Expression> flat =
                terms.stream().flatMap(term -> termsOf(term).stream()).toList();
        return flat.isEmpty() ? Literal.FALSE : flat.size() == 1 ? flat.get(0) : new Or(flat);
    }

    /** The inverse of {@link #of}. */
    public static List<Expression> termsOf(Expression predicate) {
        if (predicate instanceof Or or) {
            return or.terms.stream().flatMap(term -> termsOf(term).stream()).toList();
        }
        return predicate.equals(Literal.FALSE) ? List.of() : List.of(predicate);
    }

    @Override
    public Type type() {
        return SimpleType.BOOLEAN;
    }

    @Override
    public List<Expression> children() {
        return terms;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Or(children);
    }
}
