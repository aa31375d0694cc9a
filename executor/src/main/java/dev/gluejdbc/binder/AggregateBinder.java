package dev.gluejdbc.binder;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.grammar.ExpressionSyntax;
import dev.gluejdbc.grammar.ExpressionSyntax.FunctionCall;
import dev.gluejdbc.grammar.Position;
import dev.gluejdbc.kernel.AggregateFunction;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Binds a call of an aggregate. It belongs to the innermost query whose columns it reads, so in {@code HAVING EXISTS
 * (... WHERE u.x = max(t.y))} the maximum is taken by the outer query.
 */
final class AggregateBinder {
    private final Scope scope;

    AggregateBinder(Scope scope) {
        this.scope = scope;
    }

    Expression bind(FunctionCall syntax, List<ExpressionSyntax> argumentSyntax) {
        Position position = syntax.position();
        Environment environment = scope.environment();
        List<Correlation> correlations = environment.correlations();
        int[] usedBefore =
                correlations.stream().mapToInt(link -> link.used().size()).toArray();

        ExpressionBinder expressions = new ExpressionBinder(scope.in(Clause.AGGREGATE_ARGUMENT));
        List<Expression> arguments = expressions.bindAll(argumentSyntax);
        AggregateFunction function = environment.typing().aggregate(syntax.name(), arguments, position);
        Aggregation.AggregateCall call = new Aggregation.AggregateCall(
                function,
                IntStream.range(0, function.parameters().size())
                        .mapToObj(index -> environment
                                .typing()
                                .cast(
                                        arguments.get(index),
                                        function.parameters().get(index),
                                        position))
                        .toList(),
                syntax.distinct(),
                syntax.filter().map(expressions::bindCondition));

        List<List<Column>> outerColumns = IntStream.range(0, correlations.size())
                .mapToObj(level -> tail(correlations.get(level).used(), usedBefore[level]))
                .toList();
        Set<Column> own = new HashSet<>();
        call.inputs().forEach(input -> own.addAll(input.columns()));
        outerColumns.forEach(columns -> columns.forEach(own::remove));
        for (int level = 0; level < correlations.size() && own.isEmpty(); level++) {
            List<Column> used = outerColumns.get(level);
            if (!used.isEmpty()) {
                // The subquery reads the aggregate's result, not its arguments.
                Column result = add(correlations.get(level).scope(), call, syntax);
                used.clear();
                used.add(result);
                return result;
            }
        }
        return add(scope, call, syntax);
    }

    private static List<Column> tail(List<Column> columns, int from) {
        return columns.subList(from, columns.size());
    }

    private static Column add(Scope owner, Aggregation.AggregateCall call, FunctionCall syntax) {
        if (!owner.clause().followsAggregation()) {
            throw owner.clause().refuseAggregate(syntax.position());
        }
        if (call.inputs().stream().anyMatch(owner.block()::hasAggregate)) {
            throw Clause.AGGREGATE_ARGUMENT.refuseAggregate(syntax.position());
        }
        return owner.block()
                .aggregation()
                .addMeasure(call, syntax.name(), owner.environment().columns());
    }
}
