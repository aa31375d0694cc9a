package dev.gluejdbc.kernel;

import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One overload of an aggregate. The name and the types identify it. */
public record AggregateFunction(
        String name, List<Type> parameters, Type result, Supplier<Accumulator> accumulators, boolean dependsOnOrder) {
    /** The same function, to be given its rows in their order and by one worker. */
    public AggregateFunction inOrder() {
        return new AggregateFunction(name, parameters, result, accumulators, true);
    }

    /** The boxed result for no rows at all: 0 for a count, NULL for most others. */
    public @Nullable Object emptyResult() {
        Accumulator accumulator = accumulators.get();
        accumulator.ensureGroups(1);
        FlatVector vector = FlatVector.of(result);
        vector.reset(1);
        accumulator.finish(0, 1, vector);
        return vector.get(0);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AggregateFunction function
                && name.equals(function.name)
                && parameters.equals(function.parameters)
                && result.equals(function.result);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, parameters, result);
    }
}
