package dev.gluejdbc.optimizer.rule;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Case;
import dev.gluejdbc.expression.Coalesce;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.IsNull;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.Or;
import dev.gluejdbc.optimizer.tree.Renaming;
import dev.gluejdbc.optimizer.tree.Terms;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Filter;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.SharedScan;
import dev.gluejdbc.plan.With;
import dev.gluejdbc.type.SimpleType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Gives IN and NOT IN a hash key where their NULLs stand in its way: for several columns, or beside a correlation. A match
 * that is neither true nor false has a NULL on one side, so only the rows with NULLs are tested pair by pair.
 *
 * <pre>
 * MarkJoin(on c, test a = x AND b = y) with t  =>  TRUE  if a row of t has c AND a = x AND b = y,
 *                                                  NULL  if a row of t with a NULL has c, and the test is not false,
 *                                                  NULL  if a or b is NULL and the same holds of any row of t</pre>
 *
 * The anti join of NOT IN likewise becomes three.
 */
public final class SplitUnknownMatches implements Rule {
    private final ColumnFactory factory;

    public SplitUnknownMatches(ColumnFactory factory) {
        this.factory = factory;
    }

    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Join join) || Plans.expressionsOf(join).stream().anyMatch(Expression::isVolatile)) {
            return Optional.empty();
        }
        List<Expression> terms = new ArrayList<>(And.termsOf(join.condition()));
        Expression test = join.mark().map(Join.Mark::test).orElse(Literal.TRUE);
        if (join.kind() == Join.Kind.ANTI
                && !terms.isEmpty()
                && terms.get(terms.size() - 1) instanceof Coalesce notFalse
                && notFalse.inputs().size() == 2
                && notFalse.inputs().get(1).equals(Literal.TRUE)) {
            test = notFalse.inputs().get(0);
            terms.remove(terms.size() - 1);
        }
        List<Comparison> keys = keysOf(test, join);
        // The join itself deals with the NULLs of a lone key. Under a condition, a key must be safe for the other rows
        // too.
        boolean gains = terms.isEmpty() ? keys.size() > 1 : !keys.isEmpty() && !test.canFail();
        return gains ? Optional.of(split(join, And.of(terms), keys)) : Optional.empty();
    }

    /** None, unless the test is nothing but equalities between the sides. */
    private static List<Comparison> keysOf(Expression test, Join join) {
        List<Expression> terms = And.termsOf(test);
        if (terms.isEmpty()) {
            return List.of();
        }
        Set<Column> right = Set.copyOf(join.right().output());
        List<Comparison> keys = terms.stream()
                .flatMap(term -> Terms.asKey(
                        term, operand -> !Terms.readsAny(operand, right), operand -> Terms.readsOnly(operand, right))
                        .stream())
                .filter(key -> !key.operator().isNullSafe())
                .toList();
        return keys.size() == terms.size() ? keys : List.of();
    }

    private Plan split(Join join, Expression condition, List<Comparison> keys) {
        Map<Column, Column> copies = new HashMap<>();
        join.right().output().forEach(column -> copies.put(column, factory.copyOf(column)));
        Renaming held = new Renaming(copies);
        SharedScan rows = new SharedScan(
                factory.createSharedId(),
                join.right().output(),
                held.columns(join.right().output()));

        // Beside a NULL, a lone key is never false.
        Expression isOpen = keys.size() == 1
                ? condition
                : And.of(List.of(condition, new Coalesce(List.of(And.of(keys), Literal.TRUE))));
        Column marked = factory.create("marked", SimpleType.BOOLEAN);
        Expression leftHasNull = new Comparison(Comparison.Operator.EQUAL, anyNull(keys, Comparison::left), marked);

        Join equal = search(join, join.left(), rows, rows, And.of(List.of(condition, And.of(keys))));
        Join byRightNull = search(join, equal, rows, new Filter(rows, anyNull(keys, Comparison::right)), isOpen);
        Join byLeftNull = search(
                join,
                byRightNull,
                rows,
                Project.extend(rows, List.of(new Project.Assignment(marked, Literal.TRUE))),
                And.of(List.of(leftHasNull, isOpen)));

        List<Project.Assignment> verdict = join.mark().stream()
                .map(mark -> new Project.Assignment(
                        mark.column(),
                        new Case(
                                List.of(
                                        new Case.Branch(found(equal), Literal.TRUE),
                                        new Case.Branch(
                                                Or.of(List.of(found(byRightNull), found(byLeftNull))),
                                                Literal.nullOf(SimpleType.BOOLEAN))),
                                Literal.FALSE)))
                .toList();
        return new With(rows.id(), held.results(join.right()), Project.extend(byLeftNull, verdict));
    }

    /** A join of the original's kind with the candidates, which read the shared rows under columns of their own. */
    private Join search(Join original, Plan left, SharedScan rows, Plan candidates, Expression condition) {
        Map<Column, Column> own = new HashMap<>();
        rows.output().forEach(column -> own.put(column, factory.copyOf(column)));
        return new Join(
                original.kind(),
                left,
                new Renaming(own).tree(candidates),
                condition.substitute(own),
                original.mark().map(mark -> new Join.Mark(factory.create("found", SimpleType.BOOLEAN), Literal.TRUE)),
                original.build());
    }

    private static Column found(Join search) {
        return search.mark().orElseThrow().column();
    }

    private static Expression anyNull(List<Comparison> keys, Function<Comparison, Expression> side) {
        return Or.of(keys.stream().map(side).map(IsNull::new).toList());
    }
}
