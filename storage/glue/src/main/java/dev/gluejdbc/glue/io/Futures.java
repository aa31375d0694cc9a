package dev.gluejdbc.glue.io;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What {@link CompletableFuture} lacks. */
public final class Futures {
    private Futures() {}

    /** All the results, in order. The first failure ends the wait and cancels the rest, and so does cancelling. */
    public static <T> CompletableFuture<List<T>> all(List<CompletableFuture<T>> futures) {
        CompletableFuture<List<T>> result = CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> futures.stream().map(CompletableFuture::join).toList());
        futures.forEach(future -> onFailure(future, result::completeExceptionally));
        onFailure(result, failure -> futures.forEach(future -> future.cancel(true)));
        return result;
    }

    /** Like {@code thenApply}, except that cancelling the result cancels the source. */
    public static <T, R> CompletableFuture<R> map(CompletableFuture<T> source, Function<T, R> function) {
        return cancelling(source, source.thenApply(function));
    }

    /** Like {@code thenCompose}, except that cancelling the result cancels whichever step is under way. */
    public static <T, R> CompletableFuture<R> chain(
            CompletableFuture<T> first, Function<T, CompletableFuture<R>> next) {
        CompletableFuture<R> result = new CompletableFuture<>();
        CompletableFuture<?> both = first.thenCompose(value -> {
            CompletableFuture<R> second = next.apply(value);
            onFailure(result, failure -> second.cancel(true));
            return second.thenAccept(result::complete);
        });
        onFailure(both, result::completeExceptionally);
        return cancelling(first, result);
    }

    /** The same result, but what is chained to it does not run on the network thread that delivers it. */
    public static <T> CompletableFuture<T> handOver(CompletableFuture<T> source, Executor workers) {
        return source.isDone() ? source : cancelling(source, source.thenApplyAsync(Function.identity(), workers));
    }

    /** Returns {@code dependent}, whose failure or cancellation now cancels {@code source}. */
    public static <T> CompletableFuture<T> cancelling(Future<?> source, CompletableFuture<T> dependent) {
        onFailure(dependent, failure -> source.cancel(true));
        return dependent;
    }

    /** The outcome of work done on the spot. */
    public static <T> CompletableFuture<T> of(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Runnable::run);
    }

    /** The outcome of work done on the spot. */
    public static CompletableFuture<Void> run(Runnable work) {
        return CompletableFuture.runAsync(work, Runnable::run);
    }

    /** The result of a future that is done, or its failure as a {@link QueryException}. */
    public static <T> T result(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException failure) {
            throw QueryException.from(failure);
        }
    }

    /** Completes normally once the future is done, in whichever way. */
    public static CompletableFuture<Boolean> settled(CompletableFuture<?> future) {
        return future.handle((result, failure) -> failure == null);
    }

    /** Turns a failure with the given state into a result. */
    public static <T> CompletableFuture<T> recover(
            CompletableFuture<T> future, SqlState state, Supplier<CompletableFuture<T>> instead) {
        return cancelling(
                future,
                future.exceptionallyCompose(
                        failure -> QueryException.from(failure).state() == state
                                ? instead.get()
                                : CompletableFuture.failedFuture(failure)));
    }

    /** Runs a quick action if the future fails or is cancelled. */
    public static void onFailure(CompletableFuture<?> future, Consumer<Throwable> action) {
        onDone(future, (result, failure) -> {
            if (failure != null) {
                action.accept(failure);
            }
        });
    }

    /** Runs a quick action that does not throw. */
    @SuppressWarnings("FutureReturnValueIgnored") // The future's own failure is handed to the action.
    public static <T> void onDone(CompletableFuture<T> future, BiConsumer<T, @Nullable Throwable> action) {
        future.whenComplete(action);
    }
}
