package dev.gluejdbc.binder;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.grammar.ExpressionSyntax;
import dev.gluejdbc.plan.DependentJoin;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.PlanLimits;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Project.Assignment;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.plan.Values;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Columns that a block's expressions already read, but that no plan yields yet: mostly the results of subqueries. */
final class DeferredColumns {
    /**
     * How to get one column.
     *
     * @param expression the value itself, or the test of a subquery's mark
     * @param subquery absent if the column is only computed
     * @param reads the columns around it that it needs
     */
    private record Recipe(Expression expression, Optional<Subquery> subquery, Set<Column> reads) {}

    private record Subquery(Join.Kind kind, Plan plan, List<Column> outerColumns) {}

    private final Map<Column, Recipe> recipes = new HashMap<>();
    private final Map<Column, ExpressionSyntax> written = new LinkedHashMap<>();
    private final Set<Column> attached = new HashSet<>();

    /** The subqueries that are joined to the current rows. Each row of VALUES starts afresh. */
    private int stacked;

    Column addComputed(Column column, Expression value) {
        recipes.put(column, new Recipe(value, Optional.empty(), value.columns()));
        return column;
    }

    /** A SINGLE join, which yields {@code column} itself, or a MARK join whose mark it is. */
    Column addSubquery(Column column, Join.Kind kind, Query query, Expression test, List<Column> outerColumns) {
        Set<Column> reads = new LinkedHashSet<>(test.columns());
        query.columns().forEach(reads::remove);
        reads.addAll(outerColumns);
        recipes.put(column, new Recipe(test, Optional.of(new Subquery(kind, query.plan(), outerColumns)), reads));
        return column;
    }

    void noteSyntax(Column column, ExpressionSyntax subquery) {
        written.put(column, subquery);
    }

    /** Each subquery has a column of its own. This maps those that are written like one in the keys to that one. */
    Map<Column, Column> twinsOf(List<Expression> keys) {
        Map<String, Column> byText = new HashMap<>();
        keys.stream()
                .flatMap(key -> key.columns().stream())
                .filter(written::containsKey)
                .forEach(column -> byText.putIfAbsent(textOf(column), column));
        return byText.isEmpty()
                ? Map.of()
                : written.keySet().stream()
                        .collect(Collectors.toMap(
                                column -> column, column -> byText.getOrDefault(textOf(column), column)));
    }

    private String textOf(Column subquery) {
        return ExpressionLabel.of(Objects.requireNonNull(written.get(subquery)));
    }

    boolean isUsedBy(Expression expression) {
        return !recipes.isEmpty() && expression.columns().stream().anyMatch(recipes::containsKey);
    }

    /** The columns that an expression reads, with each deferred one replaced by those that it needs. */
    Set<Column> sources(Expression expression) {
        Set<Column> seen = new LinkedHashSet<>();
        Deque<Column> unvisited = new ArrayDeque<>(expression.columns());
        while (!unvisited.isEmpty()) {
            Column column = unvisited.pop();
            Recipe recipe = recipes.get(column);
            if (seen.add(column) && recipe != null) {
                unvisited.addAll(recipe.reads);
            }
        }
        seen.removeIf(recipes::containsKey);
        return seen;
    }

    Plan attach(Plan input, Collection<? extends Expression> expressions) {
        return attach(input, expressions, UnaryOperator.identity());
    }

    /**
     * Adds to a plan the deferred columns that the expressions read.
     *
     * @param regroup restates an expression of FROM's columns over the plan's, or refuses it
     */
    Plan attach(Plan input, Collection<? extends Expression> expressions, UnaryOperator<Expression> regroup) {
        if (input.equals(Values.ONE_EMPTY_ROW)) {
            stacked = 0;
        }
        Plan plan = input;
        for (Expression expression : expressions) {
            for (Column column : expression.columns()) {
                Recipe recipe = recipes.get(column);
                if (recipe != null && attached.add(column)) {
                    plan = attach(plan, column, recipe, regroup);
                }
            }
        }
        return plan;
    }

    private Plan attach(Plan input, Column column, Recipe recipe, UnaryOperator<Expression> regroup) {
        if (recipe.subquery.isPresent()) {
            PlanLimits.checkJoins(++stacked);
        }
        Expression expression = regroup.apply(recipe.expression);
        Plan plan = attach(input, List.of(expression), regroup);
        if (recipe.subquery.isEmpty()) {
            return Project.extend(plan, List.of(new Assignment(column, expression)));
        }
        Subquery subquery = recipe.subquery.get();
        // Only the key of a grouping set has another id above the aggregation. A column that is not grouped is refused.
        Map<Column, Expression> outer = new LinkedHashMap<>();
        subquery.outerColumns.forEach(read -> outer.put(read, regroup.apply(read)));
        plan = attach(plan, outer.values(), regroup);
        outer.entrySet().removeIf(read -> read.getKey().equals(read.getValue()));
        Plan inner = outer.isEmpty()
                ? subquery.plan
                : Plans.bottomUp(subquery.plan, node -> Plans.mapExpressions(node, value -> value.substitute(outer)));
        Optional<Join.Mark> mark =
                subquery.kind == Join.Kind.MARK ? Optional.of(new Join.Mark(column, expression)) : Optional.empty();
        return new DependentJoin(new Join(subquery.kind, plan, inner, Literal.TRUE, mark, Join.Side.RIGHT));
    }
}
