package dev.gluejdbc.remote.sql;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.IsNull;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.optimizer.tree.Terms;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.trino.TrinoExpressions;
import dev.gluejdbc.trino.TrinoKeys;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Writes the joins that SQL lacks as subqueries. Each is only a filter on a step, which Trino always turns back into a join. */
record SubqueryWriter(Steps steps, Conditions conditions, ColumnFactory factory, Function<Plan, Select> writer) {
    /** Whether it stands for IN, ANY or ALL. */
    static boolean isQuantified(Join join) {
        return join.mark().filter(mark -> !mark.test().equals(Literal.TRUE)).isPresent();
    }

    /** Whether its right side is read twice, for the tests that hold and for those that are unknown. */
    static boolean asksTwice(Join join) {
        return isQuantified(join) && asMembership(join).isEmpty() && !hasFewCandidates(join);
    }

    /** So it is for ANY and ALL once the optimizer has kept only an extreme value and a NULL. */
    private static boolean hasFewCandidates(Join join) {
        return join.condition().equals(Literal.TRUE)
                && join.right() instanceof Aggregate candidates
                && candidates.groups().stream().allMatch(group -> group.type() == SimpleType.BOOLEAN);
    }

    /** The equality of an IN that has no correlation, with the right side's operand on the right. */
    private static Optional<Comparison> asMembership(Join join) {
        Set<Column> right = Set.copyOf(join.right().output());
        return Terms.asKey(
                        join.mark().orElseThrow().test(),
                        operand -> !Terms.readsAny(operand, right),
                        operand -> Terms.readsOnly(operand, right))
                .filter(equality -> !equality.operator().isNullSafe()
                        && !equality.isVolatile()
                        && join.condition().equals(Literal.TRUE));
    }

    Select exists(Join join) {
        Select left = outer(join);
        String exists = "EXISTS "
                + partners(left, writer.apply(join.right()), join.condition()).inline("1");
        if (join.mark().isPresent()) {
            left.put(join.mark().get().column(), new Value("(" + exists + ")", Value.Kind.ONCE));
        } else {
            left.addWhere(List.of(join.kind() == Join.Kind.ANTI ? "NOT " + exists : exists));
            left.advance(Select.Phase.FILTERED);
        }
        return left;
    }

    /** IN, ANY and ALL, which are unknown if no test is true and one is unknown. */
    Select quantified(Join join) {
        Join.Mark mark = join.mark().orElseThrow();
        Select left = outer(join);
        Select right = writer.apply(join.right());
        String sql = asMembership(join)
                .map(key -> in(left, right, key))
                .orElseGet(() ->
                        asksTwice(join) ? any(left, right, join, mark.test()) : anyOfFew(left, right, mark.test()));
        left.put(mark.column(), new Value("(" + sql + ")", Value.Kind.ONCE));
        return left;
    }

    private String in(Select left, Select right, Comparison key) {
        Select candidates = steps.single(right);
        left.include(candidates);
        return member(left, key.left()) + " IN " + candidates.inline(member(candidates, key.right()));
    }

    /** A stand-in that Trino compares as we do. It goes in an array, since IN takes a row for several values. */
    private static String member(Select select, Expression operand) {
        String value = select.sql(operand);
        String ordering = TrinoKeys.ordering(value, operand.type());
        return ordering.equals(value) ? value : "IF(%s IS NOT NULL, ARRAY[%s])".formatted(value, ordering);
    }

    /** The candidates come to each row as one array. */
    private String anyOfFew(Select left, Select right, Expression test) {
        Select candidates = steps.single(right);
        left.include(candidates);
        List<Column> members =
                test.columns().stream().filter(candidates.values()::containsKey).toList();
        String matches = TrinoExpressions.write(
                test,
                column -> members.contains(column)
                        ? "_candidate[" + (members.indexOf(column) + 1) + "]"
                        : left.sql(column));
        return "any_match(coalesce(%s, ARRAY[]), _candidate -> %s)"
                .formatted(candidates.inline("array_agg(" + row(candidates, members) + ")"), matches);
    }

    private static String row(Select select, List<Column> members) {
        return "ROW(" + (members.isEmpty() ? "1" : String.join(", ", select.sql(members))) + ")";
    }

    private String any(Select left, Select right, Join join, Expression test) {
        Steps.Step step = steps.define(right);
        Map<Column, Column> columns =
                Plans.zip(join.right().output(), join.right().output());
        Select holding = partners(left, steps.read(step, columns), And.of(List.of(join.condition(), test)));
        Select unknown = partners(left, steps.read(step, columns), And.of(List.of(join.condition(), new IsNull(test))));
        return "CASE WHEN EXISTS %s THEN true WHEN EXISTS %s THEN NULL ELSE false END"
                .formatted(holding.inline("1"), unknown.inline("1"));
    }

    /** Trino's scalar subquery fails on a second row, as ours does. It yields one value, so that is a row of all columns. */
    Select scalar(Join join) {
        Select left = outer(join);
        Select right = partners(left, writer.apply(join.right()), join.condition());
        List<Column> columns = join.right().output();
        if (columns.size() == 1) {
            left.put(columns.get(0), new Value(right.inline(right.sql(columns.get(0))), Value.Kind.ONCE));
            return left;
        }
        Column partner = factory.create("partner", SimpleType.BOOLEAN);
        left.put(partner, new Value(right.inline(row(right, columns)), Value.Kind.ONCE));
        Select select = steps.close(left);
        for (int index = 0; index < columns.size(); index++) {
            select.put(
                    columns.get(index),
                    new Value(select.sql(partner) + "[" + (index + 1) + "]", Value.Kind.EXPRESSION));
        }
        return select;
    }

    private Select outer(Join join) {
        Select left = conditions.filteredBefore(writer.apply(join.left()), Plans.expressionsOf(join));
        Set<Column> read = And.of(Plans.expressionsOf(join)).columns();
        return steps.reading(
                left, read.stream().filter(left.values()::containsKey).toList());
    }

    /** The rows of the right side that match the row of the SELECT around them. */
    private Select partners(Select left, Select right, Expression condition) {
        Select select = right.hasWhere() ? steps.close(right) : steps.single(right);
        select.addWhere(new JoinConditions(conditions, column -> fromOutside(left, column), select)
                .write(And.termsOf(condition)));
        left.include(select);
        return select;
    }

    /**
     * Trino moves the taking of a column's field down to the subquery's table, and then cannot undo the correlation. It leaves the
     * field of an expression alone.
     */
    private static String fromOutside(Select outer, Column column) {
        String value = outer.value(column).use();
        boolean hasFields = column.type() instanceof StructType || column.type() == SimpleType.INTERVAL;
        return hasFields ? "IF(%1$s IS NOT NULL, %1$s)".formatted(value) : value;
    }
}
