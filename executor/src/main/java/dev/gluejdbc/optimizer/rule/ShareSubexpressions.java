package dev.gluejdbc.optimizer.rule;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Case;
import dev.gluejdbc.expression.Coalesce;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Or;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Computes once what a projection would compute several times for every row.
 *
 * <pre>Project(x := a * b, y := a * b + c)  =>  Project(x := s, y := s + c) over Project(s := a * b, c)</pre>
 */
public final class ShareSubexpressions implements Rule {
    /** Each level is hashed with all below it, and can become a projection that is searched again. */
    private static final int MAX_DEPTH = 64;

    private final ColumnFactory factory;

    public ShareSubexpressions(ColumnFactory factory) {
        this.factory = factory;
    }

    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Project project)
                || Plans.expressionsOf(project).stream().anyMatch(expression -> isDeeperThan(MAX_DEPTH, expression))) {
            return Optional.empty();
        }
        Set<Expression> seen = new HashSet<>();
        Map<Expression, Column> shared = new LinkedHashMap<>();
        Plans.expressionsOf(project).forEach(expression -> findRepeats(expression, seen, shared));
        if (shared.isEmpty()) {
            return Optional.empty();
        }
        Plan upper = Plans.mapExpressions(project, expression -> replace(expression, shared));
        Set<Column> read = new HashSet<>();
        Plans.expressionsOf(upper).forEach(expression -> read.addAll(expression.columns()));
        List<Project.Assignment> computed = shared.entrySet().stream()
                .filter(entry -> read.contains(entry.getValue()))
                .map(entry -> new Project.Assignment(entry.getValue(), entry.getKey()))
                .toList();
        Plan lower = Plans.keeping(
                project.input(),
                computed,
                project.input().output().stream().filter(read::contains).toList());
        return Optional.of(upper.withInputs(List.of(apply(lower).orElse(lower))));
    }

    private void findRepeats(Expression expression, Set<Expression> seen, Map<Expression, Column> shared) {
        if (expression.children().isEmpty()) {
            return;
        }
        if (!seen.add(expression) && !expression.isVolatile()) {
            shared.computeIfAbsent(expression, repeated -> factory.create("shared", repeated.type()));
            return;
        }
        // Of these, only the first child is computed for every row.
        boolean isConditional = expression instanceof Case
                || expression instanceof Coalesce
                || expression instanceof And
                || expression instanceof Or;
        List<Expression> children = expression.children();
        (isConditional ? children.subList(0, 1) : children).forEach(child -> findRepeats(child, seen, shared));
    }

    private static Expression replace(Expression expression, Map<Expression, Column> shared) {
        Column column = shared.get(expression);
        return column != null ? column : expression.mapChildren(child -> replace(child, shared));
    }

    private static boolean isDeeperThan(int depth, Expression expression) {
        return depth == 0 || expression.children().stream().anyMatch(child -> isDeeperThan(depth - 1, child));
    }
}
