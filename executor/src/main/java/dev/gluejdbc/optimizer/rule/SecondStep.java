package dev.gluejdbc.optimizer.rule;

import dev.gluejdbc.expression.Coalesce;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.function.Casts;
import dev.gluejdbc.function.FunctionRegistry;
import dev.gluejdbc.kernel.AggregateFunction;
import dev.gluejdbc.plan.Aggregate.Measure;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Project;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gives a measure's result from its results for parts of the rows.
 *
 * @param measure aggregates those
 * @param result makes the original's column from it
 */
record SecondStep(Measure measure, Project.Assignment result) {
    private static final Map<String, String> COMBINERS =
            Map.of("count", "sum", "count_star", "sum", "sum", "sum", "min", "min", "max", "max");

    /** The aggregate that combines partial results, for those that have one. */
    static Optional<String> combinerOf(Measure measure) {
        return Optional.ofNullable(COMBINERS.get(measure.function().name()));
    }

    static SecondStep of(
            Measure original, Column part, String combiner, Optional<Column> filter, ColumnFactory factory) {
        Column result = original.column();
        AggregateFunction combine = FunctionRegistry.builtIn().aggregate(combiner, List.of(part));
        Column whole = factory.create(result.name(), combine.result());
        Expression value = Casts.cast(whole, result.type(), ZoneOffset.UTC);
        Literal empty = new Literal(result.type(), original.function().emptyResult());
        return new SecondStep(
                new Measure(whole, combine, List.of(part), false, filter),
                new Project.Assignment(result, empty.isNull() ? value : new Coalesce(List.of(value, empty))));
    }
}
