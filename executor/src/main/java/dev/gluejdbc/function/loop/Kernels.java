package dev.gluejdbc.function.loop;

import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.kernel.Loops;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes a function's body from what it does to one row. All but the boxed ones get a {@linkplain Loops loop of their own}.
 *
 * <p>An operation on longs or doubles that is not marked as failing also runs on whatever the slots of NULL rows hold.
 */
public final class Kernels {
    private Kernels() {}

    public static Body longs(LongUnaryOperator operation) {
        return loop(LongLoop.class, operation);
    }

    public static Body longPairs(LongBinaryOperator operation) {
        return loop(LongPairLoop.class, operation);
    }

    public static Body doubles(DoubleUnaryOperator operation) {
        return loop(DoubleLoop.class, operation);
    }

    public static Body doublePairs(DoubleBinaryOperator operation) {
        return loop(DoublePairLoop.class, operation);
    }

    public static Body longsToDoubles(LongToDoubleFunction operation) {
        return loop(LongToDoubleLoop.class, operation);
    }

    /** For one or two integers or decimals of either width. */
    public static Body wides(Wide.Operation operation) {
        return loop(WideLoop.class, operation);
    }

    /** For any types, without boxing. The operation writes the row's result. */
    public static Body rows(Consumer<Row> operation) {
        return loop(RowLoop.class, operation);
    }

    /** For a result that is text, which the operation appends to a builder that is used again for each row. */
    public static Body texts(BiConsumer<Row, StringBuilder> operation) {
        return loop(TextLoop.class, operation);
    }

    /** For rare functions, which share one loop. The result is as {@link Row#setBoxed} takes it. */
    public static Body boxed(Function<Row, @Nullable Object> operation) {
        return new Body(constants -> new RowLoop(row -> row.setBoxed(operation.apply(row))));
    }

    /** For a body with state of its own, such as a {@link Memo}. */
    public static Body perThread(Supplier<Body> bodies) {
        return new Body(constants -> bodies.get().kernels().create(constants));
    }

    /** Gives its argument, for types that hold equal values alike. */
    public static Body identity() {
        return new Body(constants -> (arguments, result, count) -> result.copyRange(arguments[0], 0, 0, count));
    }

    /**
     * Arithmetic on longs that may overflow. It runs unchecked and without branches, while gathering how large the
     * operands are; only a batch in which they are large enough to overflow is computed again, by {@code checked}.
     *
     * @param safe whether no operands overflow whose magnitudes are at most the given ones
     */
    public static Body optimistic(LongBinaryOperator unchecked, MagnitudeTest safe, Body checked) {
        Kernel.Factory fast = longPairs(unchecked).kernels();
        return new Body(constants -> new OptimisticKernel(
                        fast.create(constants), safe, checked.kernels().create(constants), constants))
                .canFail();
    }

    /** See {@link #optimistic}. */
    @FunctionalInterface
    public interface MagnitudeTest {
        boolean test(double left, double right);
    }

    private static Body loop(Class<? extends Kernel> loop, Object operation) {
        Supplier<Kernel> copies = Loops.copyOf(loop, Kernel.class, operation);
        return new Body(constants -> copies.get());
    }
}
