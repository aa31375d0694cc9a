package dev.gluejdbc.glue.aws;

import dev.gluejdbc.glue.io.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.logging.Logger;

/** Repeats a request for as long as its kind of failure deserves, and then explains the failure. */
public final class Retries {
    private static final Logger LOG = Logger.getLogger(Retries.class.getName());
    private static final long FIRST_PAUSE_MILLISECONDS = 25;
    private static final long LONGEST_PAUSE_MILLISECONDS = 1000;

    /** A service that asks us to slow down needs seconds to scale. */
    private static final int THROTTLED_FACTOR = 4;

    /** The keys that replace expired ones can have expired too, if they were fetched at about the same time. */
    private static final int MAX_RENEWALS = 2;

    private final ScheduledExecutorService timer;
    private final Credentials credentials;

    Retries(ScheduledExecutorService timer, Credentials credentials) {
        this.timer = timer;
        this.credentials = credentials;
    }

    /**
     * Cancelling the result cancels the attempt under way.
     *
     * @param action what the request is for, to follow "Cannot"
     * @param request must be harmless to repeat
     */
    public <T> CompletableFuture<T> send(
            Supplier<String> action, Endpoint endpoint, Supplier<CompletableFuture<T>> request) {
        CompletableFuture<T> result = new CompletableFuture<>();
        attempt(1, () -> signed(request, MAX_RENEWALS), result, action, endpoint);
        return result;
    }

    private <T> void attempt(
            int number,
            Supplier<CompletableFuture<T>> request,
            CompletableFuture<T> result,
            Supplier<String> action,
            Endpoint endpoint) {
        CompletableFuture<T> sent = request.get();
        Futures.onFailure(result, failure -> sent.cancel(true));
        Futures.onDone(sent, (value, thrown) -> {
            if (thrown == null) {
                result.complete(value);
                return;
            }
            AwsFailure failure = new AwsFailure(thrown);
            if (result.isDone() || number > failure.retries(endpoint.network().retries()) || timer.isShutdown()) {
                result.completeExceptionally(failure.explain(action.get(), endpoint));
                return;
            }
            LOG.warning(() -> "Attempt %d failed, and is repeated. %s"
                    .formatted(number, failure.explain(action.get(), endpoint).getMessage()));
            Future<?> next = timer.schedule(
                    () -> attempt(number + 1, request, result, action, endpoint),
                    pause(number, failure),
                    TimeUnit.MILLISECONDS);
            Futures.onFailure(result, ended -> next.cancel(false));
        });
    }

    /** Sends the request once there are keys, and again with new ones if the service says that those have expired. */
    private <T> CompletableFuture<T> signed(Supplier<CompletableFuture<T>> request, int renewals) {

        return Futures.chain(credentials.ready(), keys -> {
            CompletableFuture<T> sent = request.get();
            CompletableFuture<Boolean> again = sent.handle(
                            (reply, failure) -> failure != null && renewals > 0 && new AwsFailure(failure).isExpiry())
                    .thenCompose(
                            expired -> expired ? credentials.replace(keys) : CompletableFuture.completedFuture(false));
            return Futures.chain(
                    Futures.cancelling(sent, again), renewed -> renewed ? signed(request, renewals - 1) : sent);
        });
    }

    private static long pause(int attempt, AwsFailure failure) {
        long longest =
                Math.min(LONGEST_PAUSE_MILLISECONDS, FIRST_PAUSE_MILLISECONDS << Math.min(attempt - 1, Integer.SIZE))
                        * (failure.isThrottling() ? THROTTLED_FACTOR : 1);
        return ThreadLocalRandom.current().nextLong(longest / 2, longest);
    }
}
