package dev.gluejdbc.optimizer.filter;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.Or;
import dev.gluejdbc.optimizer.scalar.Simplifier;
import dev.gluejdbc.optimizer.tree.Terms;
import dev.gluejdbc.plan.Filter;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Project;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Stops padding rows with NULLs when a filter or a join above would drop them.
 *
 * <pre>Filter(b.x > 1) over a LEFT JOIN b  =>  Filter(b.x > 1) over a INNER JOIN b</pre>
 */
public final class StrengthenOuterJoins {
    private final Simplifier simplifier;

    private StrengthenOuterJoins(Simplifier simplifier) {
        this.simplifier = simplifier;
    }

    public static Plan apply(Plan plan, Simplifier simplifier) {
        return new StrengthenOuterJoins(simplifier).visit(plan, List.of());
    }

    /** A row of the plan that fails one of the {@code required} terms has no effect on the result. */
    private Plan visit(Plan plan, List<Expression> required) {
        if (plan instanceof Filter filter) {
            return new Filter(visit(filter.input(), with(required, filter.predicate())), filter.predicate());
        }
        if (!(plan instanceof Join original)) {
            return plan.mapInputs(input -> visit(input, plan instanceof Project ? required : List.of()));
        }
        Join join = strengthen(original, required);
        List<Expression> own = And.termsOf(join.condition());
        List<Expression> all = with(required, join.condition());
        List<Expression> ofLeft = switch (join.kind()) {
            case INNER, SEMI -> all;
            case LEFT, ANTI, MARK, SINGLE -> required;
            case FULL -> List.of();
        };
        List<Expression> ofRight = switch (join.kind()) {
            case INNER -> all;
            case LEFT, SEMI, ANTI, MARK, SINGLE -> own;
            case FULL -> List.of();
        };
        return join.withInputs(List.of(visit(join.left(), ofLeft), visit(join.right(), ofRight)));
    }

    private Join strengthen(Join join, List<Expression> required) {
        if (join.kind() == Join.Kind.LEFT && rejectsNulls(required, join.right())) {
            return new Join(Join.Kind.INNER, join.left(), join.right(), join.condition());
        }
        if (join.kind() == Join.Kind.FULL && rejectsNulls(required, join.left())) {
            return strengthen(new Join(Join.Kind.LEFT, join.left(), join.right(), join.condition()), required);
        }
        if (join.kind() == Join.Kind.FULL && rejectsNulls(required, join.right())) {
            return new Join(Join.Kind.LEFT, join.right(), join.left(), join.condition());
        }
        return join;
    }

    private boolean rejectsNulls(List<Expression> required, Plan side) {
        Map<Column, Literal> nulls = side.output().stream()
                .collect(Collectors.toMap(column -> column, column -> Literal.nullOf(column.type())));
        return required.stream()
                .filter(term -> Terms.readsAny(term, nulls.keySet()))
                .map(term -> simplifier.simplify(term.substitute(nulls)))
                .anyMatch(padded -> Or.termsOf(padded).stream().allMatch(Terms::isNeverTrue));
    }

    private static List<Expression> with(List<Expression> terms, Expression predicate) {
        return Stream.concat(terms.stream(), And.termsOf(predicate).stream()).toList();
    }
}
