package dev.gluejdbc.glue.metastore;

import dev.gluejdbc.glue.io.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows the tokens of a Glue listing, whose pages may be short or empty without being the last. */
final class Pages<R, T> {
    private final Request<R> request;
    private final Function<R, List<T>> items;
    private final Function<R, String> token;
    private final List<T> collected = new ArrayList<>();
    private final CompletableFuture<List<T>> result = new CompletableFuture<>();

    @FunctionalInterface
    interface Request<R> {
        CompletableFuture<R> send(@Nullable String token);
    }

    private Pages(Request<R> request, Function<R, List<T>> items, Function<R, String> token) {
        this.request = request;
        this.items = items;
        this.token = token;
    }

    /** Cancelling the result stops the listing. */
    static <R, T> CompletableFuture<List<T>> collect(
            Request<R> request, Function<R, List<T>> items, Function<R, String> token) {
        Pages<R, T> pages = new Pages<>(request, items, token);
        pages.fetch(null);
        return pages.result;
    }

    static boolean isLast(@Nullable String token) {
        return token == null || token.isEmpty();
    }

    private void fetch(@Nullable String from) {
        CompletableFuture<R> page = request.send(from);
        Futures.onFailure(result, failure -> page.cancel(true));
        Futures.onFailure(page.thenAccept(this::accept), result::completeExceptionally);
    }

    private void accept(R reply) {
        collected.addAll(items.apply(reply));
        String next = token.apply(reply);
        if (isLast(next)) {
            result.complete(List.copyOf(collected));
        } else if (!result.isDone()) {
            fetch(next);
        }
    }
}
