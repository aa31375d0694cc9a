package dev.gluejdbc.execution.pipeline;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Where a node's batches go: through the operators in order, then to the sink. */
public record Downstream(List<Supplier<Operator>> operators, Sink sink) {
    public static Downstream to(Sink sink) {
        return new Downstream(List.of(), sink);
    }

    /** The same way, with one more operator at its start. */
    public Downstream through(Supplier<Operator> operator) {
        return new Downstream(
                Stream.concat(Stream.of(operator), operators.stream()).toList(), sink);
    }

    /** Takes a step for each item, one after the other, until the sink has enough. */
    public <T> CompletableFuture<Void> inTurn(List<T> items, Function<T, CompletableFuture<Void>> step) {
        CompletableFuture<Void> earlier = CompletableFuture.completedFuture(null);
        for (T item : items) {
            earlier = earlier.thenCompose(
                    done -> sink.wantsMoreSplits() ? step.apply(item) : CompletableFuture.completedFuture(null));
        }
        return earlier;
    }
}
