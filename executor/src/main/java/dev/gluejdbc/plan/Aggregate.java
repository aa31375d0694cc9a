package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.kernel.AggregateFunction;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One row per group; exactly one row if there are no grouping columns. Without measures it is DISTINCT. */
public record Aggregate(Plan input, List<Column> groups, List<Measure> measures) implements Plan {
    /**
     * One aggregate call.
     *
     * @param distinct the optimizer rewrites these into plain aggregations
     * @param filter a boolean column; only rows where it is true count
     */
    public record Measure(
            Column column,
            AggregateFunction function,
            List<Column> arguments,
            boolean distinct,
            Optional<Column> filter) {
        public Measure into(Column other) {
            return new Measure(other, function, arguments, distinct, filter);
        }
    }

    public boolean dependsOnOrder() {
        return measures.stream().anyMatch(measure -> measure.function().dependsOnOrder());
    }

    @Override
    public List<Column> output() {
        return Stream.concat(groups.stream(), measures.stream().map(Measure::column))
                .toList();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Aggregate(inputs.get(0), groups, measures);
    }
}
