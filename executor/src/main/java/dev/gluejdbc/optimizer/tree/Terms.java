package dev.gluejdbc.optimizer.tree;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.InList;
import dev.gluejdbc.expression.Literal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Questions about the terms of a predicate. */
public final class Terms {
    private Terms() {}

    /** Whether it may be computed for any row, any number of times. */
    public static boolean isSafe(Expression expression) {
        return !expression.canFail() && !expression.isVolatile();
    }

    public static boolean readsAny(Expression expression, Set<Column> columns) {
        return expression.columns().stream().anyMatch(columns::contains);
    }

    /** Whether it reads some of the columns and no others. */
    public static boolean readsOnly(Expression expression, Set<Column> columns) {
        Set<Column> read = expression.columns();
        return !read.isEmpty() && columns.containsAll(read);
    }

    /** Whether it is FALSE or NULL as written, so that no row satisfies it. */
    public static boolean isNeverTrue(Expression predicate) {
        return And.termsOf(predicate).stream().anyMatch(Literal.class::isInstance);
    }

    /** The number of nodes. */
    public static int size(Expression expression) {
        int size = 1;
        for (Expression child : expression.children()) {
            size += size(child);
        }
        return size;
    }

    /** The term as an equality whose left operand passes the first test and whose right passes the second. */
    public static Optional<Comparison> asKey(Expression term, Predicate<Expression> left, Predicate<Expression> right) {
        if (term instanceof Comparison comparison
                && (comparison.operator() == Comparison.Operator.EQUAL
                        || comparison.operator() == Comparison.Operator.NOT_DISTINCT)) {
            return Stream.of(comparison, comparison.flipped())
                    .filter(key -> left.test(key.left()) && right.test(key.right()))
                    .findFirst();
        }
        return Optional.empty();
    }

    /** The term as a hash key of a join, with the operand that reads {@code rightColumns} on the right. */
    public static Optional<Comparison> asKey(Expression term, Set<Column> rightColumns) {
        return asKey(
                term,
                left -> !left.columns().isEmpty() && !readsAny(left, rightColumns),
                right -> readsOnly(right, rightColumns));
    }

    /** The two columns of a term {@code a = b}; none if it has any other form. */
    public static List<Column> equatedColumns(Expression term) {
        return term instanceof Comparison comparison
                        && comparison.operator() == Comparison.Operator.EQUAL
                        && comparison.left() instanceof Column left
                        && comparison.right() instanceof Column right
                ? List.of(left, right)
                : List.of();
    }

    /** Whether it compares a bare column with constants, as statistics can answer. */
    public static boolean comparesColumnWithConstants(Expression term) {
        List<Expression> operands = term.children();
        return (term instanceof Comparison || term instanceof InList)
                && operands.get(0) instanceof Column
                && operands.stream().skip(1).allMatch(Literal.class::isInstance);
    }
}
