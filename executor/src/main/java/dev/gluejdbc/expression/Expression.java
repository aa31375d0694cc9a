package dev.gluejdbc.expression;

import dev.gluejdbc.kernel.ScalarFunction;
import dev.gluejdbc.type.Type;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** An immutable tree. Equal trees compute the same thing, unless they are {@linkplain #isVolatile volatile}. */
public sealed interface Expression
        permits Column, Literal, Call, Cast, Comparison, And, Or, Not, IsNull, InList, Case, Coalesce, Member {
    Type type();

    List<Expression> children();

    /** This node over other children of the same types. */
    Expression withChildren(List<Expression> children);

    /** A rewrite must leave a literal as it is, and may not be asked about one. */
    @SuppressWarnings("ReferenceEquality")
    default Expression mapChildren(UnaryOperator<Expression> rewrite) {
        List<Expression> children = children();
        if (children.isEmpty()) {
            return this;
        }
        Expression[] rewritten = new Expression[children.size()];
        boolean changed = false;
        for (int index = 0; index < rewritten.length; index++) {
            rewritten[index] = rewrite.apply(children.get(index));
            changed |= rewritten[index] != children.get(index);
        }
        return changed ? withChildren(List.of(rewritten)) : this;
    }

    /** The columns it reads, in order of first use. */
    default Set<Column> columns() {
        Set<Column> columns = new LinkedHashSet<>();
        collectColumns(this, columns);
        return columns;
    }

    default Expression substitute(Map<Column, ? extends Expression> replacements) {
        Expression replacement = this instanceof Column ? replacements.get(this) : null;
        return replacement != null ? replacement : mapChildren(child -> child.substitute(replacements));
    }

    /** Whether some input makes it throw. Such an expression must not move to where it would see more rows. */
    default boolean canFail() {
        return calls(this, ScalarFunction.Trait.CAN_FAIL);
    }

    default boolean isVolatile() {
        return calls(this, ScalarFunction.Trait.VOLATILE);
    }

    private static void collectColumns(Expression expression, Set<Column> columns) {
        if (expression instanceof Column column) {
            columns.add(column);
        }
        for (Expression child : operandsOf(expression)) {
            collectColumns(child, columns);
        }
    }

    private static boolean calls(Expression expression, ScalarFunction.Trait trait) {
        if ((expression instanceof Call call && call.function().has(trait))
                || (expression instanceof Cast cast && cast.function().has(trait))) {
            return true;
        }
        for (Expression child : operandsOf(expression)) {
            if (calls(child, trait)) {
                return true;
            }
        }
        return false;
    }

    /** The children, without a list of constants. */
    private static List<Expression> operandsOf(Expression expression) {
        return expression instanceof InList in && in.candidates().areConstant()
                ? List.of(in.input())
                : expression.children();
    }
}
