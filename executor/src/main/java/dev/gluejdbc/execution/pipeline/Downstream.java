package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.type.Type;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a node's batches go: through the operators in order, then to the sink. */
public record Downstream(@Nullable Link first, Sink sink) {
    /** Linked, so that each node of a tall plan shares the way of the one above it. */
    record Link(Supplier<Operator> operator, @Nullable Link next) {}

    public static Downstream to(Sink sink) {
        return new Downstream(null, sink);
    }

    /** To a sink that copies the rows it is given, and so must not get 2,048 wide ones at once. */
    public static Downstream toCopying(Sink sink, List<Column> layout) {
        List<Type> types = Layouts.types(layout);
        return to(sink).through(() -> new Slicer(types));
    }

    /** The same way, with one more operator at its start. */
    public Downstream through(Supplier<Operator> operator) {
        return new Downstream(new Link(operator, first), sink);
    }

    List<Supplier<Operator>> operators() {
        return Stream.iterate(first, Objects::nonNull, Link::next)
                .map(Link::operator)
                .toList();
    }

    /** Takes a step for each item, one after the other, until the sink has enough. */
    public <T> CompletableFuture<Void> inTurn(List<T> items, Function<T, CompletableFuture<Void>> step) {
        CompletableFuture<Void> earlier = CompletableFuture.completedFuture(null);
        for (T item : items) {
            earlier = earlier.thenCompose(done -> sink.nextTurn())
                    .thenCompose(done ->
                            sink.wantsMoreSplits() ? step.apply(item) : CompletableFuture.completedFuture(null));
        }
        return earlier;
    }
}
