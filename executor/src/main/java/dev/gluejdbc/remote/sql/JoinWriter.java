package dev.gluejdbc.remote.sql;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.IsNull;
import dev.gluejdbc.optimizer.tree.Terms;
import dev.gluejdbc.optimizer.tree.Uniqueness;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Limit;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.type.SimpleType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Writes joins, with the side to be held in memory on the right. The kinds that SQL lacks become plain joins where a row has one
 * partner at most. The others are left to {@link SubqueryWriter}.
 */
record JoinWriter(Steps steps, Conditions conditions, ColumnFactory factory, Function<Plan, Select> writer) {
    Select write(Join join) {
        SubqueryWriter subqueries = new SubqueryWriter(steps, conditions, factory, writer);
        return switch (join.kind()) {
            case INNER, LEFT, FULL -> pair(join, join.kind(), writer.apply(join.left()), writer.apply(join.right()));
            case SINGLE -> subqueries.scalar(join);
            case SEMI, ANTI, MARK ->
                SubqueryWriter.isQuantified(join)
                        ? subqueries.quantified(join)
                        : withOnePartner(join).map(this::probe).orElseGet(() -> subqueries.exists(join));
        };
    }

    private static List<Project.Assignment> assignments(Map<Expression, Column> columns) {
        return columns.entrySet().stream()
                .map(each -> new Project.Assignment(each.getValue(), each.getKey()))
                .toList();
    }

    private Select pair(Join join, Join.Kind kind, Select left, Select right) {
        boolean swaps = join.build() == Join.Side.LEFT;
        boolean keepsLeft = kind != Join.Kind.INNER;
        boolean keepsRight = kind == Join.Kind.FULL;
        Select first = side(join, swaps ? right : left, false, swaps ? keepsLeft : keepsRight);
        Select second = side(join, swaps ? left : right, true, swaps ? keepsRight : keepsLeft);
        List<String> terms = new JoinConditions(
                        conditions, column -> first.value(column).use(), second)
                .write(And.termsOf(join.condition()));
        if (kind == Join.Kind.INNER) {
            first.join(terms.isEmpty() ? "CROSS JOIN" : "JOIN", second, String.join(" AND ", terms));
        } else {
            String keyword = keepsRight ? "FULL JOIN" : swaps ? "RIGHT JOIN" : "LEFT JOIN";
            first.join(keyword, second, terms.isEmpty() ? "true" : String.join(" AND ", terms));
        }
        first.addStage();
        first.setOrder(List.of());
        return first;
    }

    /** The WHERE of a side that may be missing from a row must not apply to the joined rows. */
    private Select side(Join join, Select input, boolean isSecond, boolean mayBeMissing) {
        Select select = conditions.filteredBefore(input, List.of(join.condition()));
        if (mayBeMissing && select.hasWhere()) {
            return steps.close(select);
        }
        return isSecond ? steps.single(select) : steps.joinable(select);
    }

    /** The same question about a right side without repeats. Empty if more than its keys decides a match. */
    private Optional<Join> withOnePartner(Join join) {
        if (Uniqueness.hasAtMostOnePartner(join)) {
            return Optional.of(join);
        }
        Set<Column> right = Set.copyOf(join.right().output());
        Map<Expression, Column> keys = new LinkedHashMap<>();
        List<Expression> terms = new ArrayList<>();
        for (Expression term : And.termsOf(join.condition())) {
            Comparison key = Terms.asKey(term, right).orElse(null);
            if (term.isVolatile() || (key == null && Terms.readsAny(term, right))) {
                return Optional.empty();
            }
            terms.add(
                    key == null
                            ? term
                            : new Comparison(
                                    key.operator(), key.left(), keys.computeIfAbsent(key.right(), this::columnFor)));
        }
        Plan rows = new Project(join.right(), assignments(keys));
        Plan distinct =
                keys.isEmpty() ? new Limit(rows, 1, 0) : new Aggregate(rows, List.copyOf(keys.values()), List.of());
        return Optional.of(Plans.rejoin(join, join.left(), distinct, terms));
    }

    private Column columnFor(Expression key) {
        return key instanceof Column column ? column : factory.create("key", key.type());
    }

    private Select probe(Join join) {
        Select left = writer.apply(join.left());
        Select right = writer.apply(join.right());
        if (join.kind() == Join.Kind.SEMI) {
            return pair(join, Join.Kind.INNER, left, right);
        }
        Column found = factory.create("found", SimpleType.BOOLEAN);
        right.put(found, new Value("true", Value.Kind.EXPRESSION));
        Select select = pair(join, Join.Kind.LEFT, left, right);
        if (join.mark().isPresent()) {
            select.put(
                    join.mark().get().column(),
                    new Value("(" + select.sql(found) + " IS NOT NULL)", Value.Kind.EXPRESSION));
        } else {
            select.addWhere(List.of(select.sql(new IsNull(found))));
        }
        return select;
    }
}
