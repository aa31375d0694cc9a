package dev.gluejdbc.glue.aws;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.io.Alarms;
import dev.gluejdbc.glue.io.Futures;
import io.netty.handler.timeout.ReadTimeoutException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.logging.Logger;

/**
 * Repeats a request to one service for as long as its kind of failure deserves, and then explains the failure. The
 * deadline only stops further attempts. One that is under way ends when its server falls silent, since a large part on a
 * slow line may rightly take minutes.
 */
public final class Retries {
    private static final Logger LOG = Logger.getLogger(Retries.class.getName());
    private static final long FIRST_PAUSE_MILLISECONDS = 25;
    private static final long LONGEST_PAUSE_MILLISECONDS = 8000;

    /** A service that asks us to slow down needs seconds to scale. */
    private static final int THROTTLED_FACTOR = 4;

    /** For an endpoint that is probably not there, where each attempt may take seconds. */
    private static final int BRIEF_RETRIES = 2;

    /** The keys that replace expired ones can have expired too, if they were fetched at about the same time. */
    private static final int MAX_RENEWALS = 2;

    private static final Duration LOOKUP_PATIENCE = Duration.ofSeconds(4);
    private static final int MAX_ABANDONED_LOOKUPS = 2;

    private final Alarms alarms;
    private final Credentials credentials;
    private final Set<Endpoint> answering;

    /** @param answering the service's endpoints that have ever answered, so that they are known to be there */
    Retries(Alarms alarms, Credentials credentials, Set<Endpoint> answering) {
        this.alarms = alarms;
        this.credentials = credentials;
        this.answering = answering;
    }

    /**
     * Cancelling the result cancels the attempt under way. A {@link QueryException} from the request is final.
     *
     * @param action what the request is for, to follow "Cannot"
     * @param request must be harmless to repeat
     */
    public <T> CompletableFuture<T> send(
            Supplier<String> action, Endpoint endpoint, Supplier<CompletableFuture<T>> request) {
        Series<T> series = new Series<>(action, endpoint, request);
        series.attempt();
        return series.result;
    }

    /** As {@link #send}, for a small read that is answered at once unless it is stuck. Its first stalls are cut short. */
    public <T> CompletableFuture<T> lookUp(
            Supplier<String> action, Endpoint endpoint, Supplier<CompletableFuture<T>> request) {
        int impatient = Math.min(MAX_ABANDONED_LOOKUPS, endpoint.network().impatientAttempts());
        AtomicInteger abandoned = new AtomicInteger();
        return send(
                action,
                endpoint,
                () -> abandoned.get() >= impatient
                        ? request.get()
                        : alarms.within(LOOKUP_PATIENCE.multipliedBy(1L << abandoned.get()), request.get(), () -> {
                            abandoned.incrementAndGet();
                            return ReadTimeoutException.INSTANCE;
                        }));
    }

    /** Sends the request once there are keys, and again at once if its signature can be mended: by new keys, or by the server's time. */
    private <T> CompletableFuture<T> signed(Supplier<CompletableFuture<T>> request, int renewals) {
        return Futures.chain(markingOutage(credentials.ready()), keys -> {
            CompletableFuture<T> sent = request.get();
            CompletableFuture<Boolean> again = sent.thenApply(reply -> false).exceptionallyCompose(thrown -> {
                AwsFailure failure = new AwsFailure(thrown);
                return renewals > 0 && failure.isExpiry()
                        ? markingOutage(credentials.replace(keys))
                        : CompletableFuture.completedFuture(renewals > 0 && failure.isWrongClock());
            });
            return Futures.chain(
                    Futures.cancelling(sent, again), mended -> mended ? signed(request, renewals - 1) : sent);
        });
    }

    private static <T> CompletableFuture<T> markingOutage(CompletableFuture<T> signIn) {
        return signIn.exceptionally(thrown -> {
            QueryException failure = QueryException.from(thrown);
            throw failure.state() == SqlState.IO_ERROR ? new AwsFailure.SignInOutage(failure) : failure;
        });
    }

    /** The attempts at one request, of which no two overlap. */
    private final class Series<T> {
        final CompletableFuture<T> result = new CompletableFuture<>();
        private final Supplier<String> action;
        private final Endpoint endpoint;
        private final Supplier<CompletableFuture<T>> request;
        private int failures;
        private long firstFailure;

        Series(Supplier<String> action, Endpoint endpoint, Supplier<CompletableFuture<T>> request) {
            this.action = action;
            this.endpoint = endpoint;
            this.request = request;
        }

        void attempt() {
            CompletableFuture<T> sent = signed(request, MAX_RENEWALS);
            Futures.onDone(sent, (value, thrown) -> {
                if (thrown == null) {
                    answering.add(endpoint.forClients());
                    result.complete(value);
                } else if (!result.isDone()) {
                    repeatOrFail(new AwsFailure(thrown));
                }
            });
            Futures.onFailure(result, ended -> sent.cancel(true));
        }

        private void repeatOrFail(AwsFailure failure) {
            if (failures++ == 0) {
                firstFailure = System.nanoTime();
            }
            if (failure.isReply() && !failure.isSignInOutage()) {
                answering.add(endpoint.forClients());
            }
            Network network = endpoint.network();
            boolean known = answering.contains(endpoint.forClients());
            boolean absent = failure.isUnreachable() && !known;
            // A first sign-in has had its own few attempts, and someone is waiting to hear of its failure.
            boolean passing = failure.isSignInOutage() ? known : failure.isPassing();
            QueryException explained = failure.explain(action.get(), endpoint, absent);
            Duration pause = pause(failure);
            if (!passing || (absent && failures > BRIEF_RETRIES)) {
                result.completeExceptionally(explained);
            } else if (failures > network.retries()) {
                giveUp(explained, "retries");
            } else if (pause.plusNanos(System.nanoTime() - firstFailure).compareTo(network.deadline()) > 0) {
                giveUp(explained, "retry_deadline_seconds");
            } else {
                LOG.warning(() -> "Attempt %d failed, and is repeated. %s".formatted(failures, explained.getMessage()));
                CompletableFuture<Void> paused = alarms.after(pause);
                Futures.onFailure(result, ended -> paused.cancel(false));
                Futures.onFailure(paused.thenRun(this::attempt), result::completeExceptionally);
            }
        }

        private void giveUp(QueryException last, String setting) {
            result.completeExceptionally(new QueryException(
                    last.state(),
                    "%s It was tried %s, which is all that the setting %s allows."
                            .formatted(last.getMessage(), failures == 1 ? "once" : failures + " times", setting),
                    last.getCause()));
        }

        private Duration pause(AwsFailure failure) {
            long first = FIRST_PAUSE_MILLISECONDS * (failure.isThrottling() ? THROTTLED_FACTOR : 1);
            long longest = Math.min(LONGEST_PAUSE_MILLISECONDS, first << Math.min(failures - 1, Integer.SIZE));
            return Duration.ofMillis(ThreadLocalRandom.current().nextLong(longest / 2, longest));
        }
    }
}
