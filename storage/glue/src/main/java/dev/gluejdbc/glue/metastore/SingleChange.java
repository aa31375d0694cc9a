package dev.gluejdbc.glue.metastore;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.aws.Attempts;
import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.runtime.Cancellation;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One change to one Glue entry. Each kind takes the request, a way to read the entry, and tests that tell from the entry
 * whether an attempt without a clear reply has taken effect.
 */
final class SingleChange {
    private final String action;
    private final GlueMetastore metastore;
    private final Cancellation stop;
    private final Attempts attempts = new Attempts();

    /** The action follows "Cannot". */
    SingleChange(String action, GlueMetastore metastore, Cancellation cancellation) {
        this.action = action;
        this.metastore = metastore;
        // What begins after a cancellation tidies up, and must not stop for it.
        this.stop = cancellation.isCancelled() ? new Cancellation() : cancellation;
    }

    <T> CompletableFuture<Boolean> create(
            Supplier<CompletableFuture<?>> request,
            Supplier<CompletableFuture<Optional<T>>> read,
            Predicate<T> isOurs) {
        return make(
                request, () -> read.get().thenApply(now -> now.filter(isOurs).isPresent()));
    }

    /** A repeat would erase what someone else has changed since. */
    <T> CompletableFuture<Boolean> update(
            Supplier<CompletableFuture<?>> request,
            Supplier<CompletableFuture<Optional<T>>> read,
            Predicate<T> showsEdit,
            Predicate<T> isAsRead) {
        return make(
                request, () -> read.get().thenApply(now -> now.isPresent() && isDone(now.get(), showsEdit, isAsRead)));
    }

    /** A repeat would delete what someone else has created under that name since. */
    <T> CompletableFuture<Boolean> delete(
            Supplier<CompletableFuture<?>> request,
            Supplier<CompletableFuture<Optional<T>>> read,
            Predicate<T> isAsOld,
            Predicate<T> isAsRead) {
        return make(
                request,
                () -> read.get().thenApply(now -> now.isEmpty() || isDone(now.get(), isAsOld.negate(), isAsRead)));
    }

    QueryException overtaken(@Nullable Throwable cause) {
        return new QueryException(
                SqlState.CONCURRENT_CHANGE, "Cannot %s: someone else has changed it.".formatted(action), cause);
    }

    private <T> boolean isDone(T now, Predicate<T> showsChange, Predicate<T> isAsRead) {
        if (showsChange.test(now)) {
            return true;
        }
        if (!isAsRead.test(now)) {
            throw overtaken(null);
        }
        return false;
    }

    private CompletableFuture<Boolean> make(
            Supplier<CompletableFuture<?>> request, Supplier<CompletableFuture<Boolean>> look) {
        Supplier<CompletableFuture<Boolean>> hasTakenEffect =
                () -> attempts.mayHaveTakenEffect() ? look.get() : CompletableFuture.completedFuture(false);
        Supplier<CompletableFuture<Boolean>> attempt = () -> Futures.chain(
                hasTakenEffect.get(), done -> done ? CompletableFuture.completedFuture(true) : send(request));
        return Attempts.until(stop, each -> metastore.send(action, each), attempt)
                // The last attempt may be the unclear one, or an earlier one may have arrived late.
                .exceptionallyCompose(
                        failure -> hasTakenEffect.get().handle((done, unknown) -> conclude(failure, done, unknown)));
    }

    private CompletableFuture<Boolean> send(Supplier<CompletableFuture<?>> request) {
        stop.check();
        return Futures.map(attempts.watch(request.get()), reply -> true);
    }

    private boolean conclude(Throwable failure, @Nullable Boolean done, @Nullable Throwable unknown) {
        if (Boolean.TRUE.equals(done)) {
            return true;
        }
        if (unknown == null || QueryException.from(unknown).state() == SqlState.CONCURRENT_CHANGE) {
            throw QueryException.from(failure);
        }
        throw new QueryException(
                SqlState.IO_ERROR,
                "The request to %s got no clear reply, and may have taken effect. Check before running the statement again. %s"
                        .formatted(action, QueryException.from(failure).getMessage()),
                failure);
    }
}
