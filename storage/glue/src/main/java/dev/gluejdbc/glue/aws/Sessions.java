package dev.gluejdbc.glue.aws;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.SharedRuntime;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import java.util.logging.Logger;
import software.amazon.awssdk.auth.credentials.AwsCredentials;

/** The keys that all connections have fetched, by source, and the threads that wait for new ones. */
final class Sessions implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Sessions.class.getName());

    private final AwsClients clients;
    private final InstantSource clock;
    private final ExecutorService threads = Executors.newCachedThreadPool(SharedRuntime.daemons("sign-in"));
    private final Set<AssumedRole.MfaCode> spentCodes = ConcurrentHashMap.newKeySet();
    private final Set<Process> children = ConcurrentHashMap.newKeySet();

    /** These three go by a source's identity. Their lock is this object's, and nobody waits while holding it. */
    private final Map<Object, Lease> leases = new HashMap<>();

    private final Map<Object, CompletableFuture<Lease>> renewals = new HashMap<>();
    private final Set<Object> proven = new HashSet<>();

    Sessions(AwsClients clients, InstantSource clock) {
        this.clients = clients;
        this.clock = clock;
    }

    static Sessions of(SharedRuntime runtime) {
        return runtime.shared(
                Sessions.class, Sessions.class, () -> new Sessions(AwsClients.of(runtime), InstantSource.system()));
    }

    AwsClients clients() {
        return clients;
    }

    Instant now() {
        return clock.instant();
    }

    /** Runs work that may wait, on a thread that nothing else needs. */
    <T> CompletableFuture<T> inBackground(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, threads);
        } catch (RejectedExecutionException closed) {
            return CompletableFuture.failedFuture(closed);
        }
    }

    /** The keys that are at hand, which may have ended. */
    synchronized Optional<Lease> held(KeySource source) {
        return source instanceof KeySource.Given
                ? Optional.of(source.open(this))
                : Optional.ofNullable(leases.get(source.identity()));
    }

    /** Fetches new keys if they are due, once for all who ask. While the old ones last, a failure is only logged. */
    synchronized CompletableFuture<Lease> request(KeySource source) {
        return held(source)
                .filter(lease -> !lease.isDue(now()))
                .map(CompletableFuture::completedFuture)
                .orElseGet(() -> renewals.computeIfAbsent(
                                source.identity(), absent -> inBackground(() -> renew(source)))
                        .copy());
    }

    /** Waits for {@link #request}. It is for a source that builds on another. */
    Lease lease(KeySource source) {
        return new Cancellation().await(request(source));
    }

    /** Ends the sessions that have these keys, which a service has called expired. */
    synchronized void forget(AwsCredentials keys) {
        leases.replaceAll((source, lease) ->
                lease.keys().equals(keys) ? new Lease(keys, lease.owner(), Instant.MIN, Instant.MIN) : lease);
    }

    /** Whether the source is known to have given keys. */
    synchronized boolean isProven(KeySource source) {
        return proven.contains(source.identity()) || leases.containsKey(source.identity());
    }

    /** The mark outlasts the source's session. */
    synchronized void markProven(KeySource source) {
        proven.add(source.identity());
    }

    Set<AssumedRole.MfaCode> spentCodes() {
        return spentCodes;
    }

    /** The child will not outlive the last connection. */
    void adopt(Process child) {
        children.add(child);
        if (threads.isShutdown()) {
            end(child);
        }
    }

    /** Kills the child and what it has started, unless it has exited. */
    void end(Process child) {
        if (children.remove(child) && child.isAlive()) {
            List<ProcessHandle> descendants = child.descendants().toList();
            child.toHandle().destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private Lease renew(KeySource source) {
        try {
            Lease lease = source.open(this);
            LOG.info(() -> "Signed in with " + source);
            return keep(source, lease);
        } catch (QueryException failure) {
            Instant now = now();
            Lease old = held(source).filter(lease -> !lease.hasEnded(now)).orElseThrow(() -> failure);
            LOG.warning(
                    () -> "The keys end at %s and could not be renewed. %s".formatted(old.end(), failure.getMessage()));
            return keep(source, old.postponed(now));
        } finally {
            synchronized (this) {
                renewals.remove(source.identity());
            }
        }
    }

    private synchronized Lease keep(KeySource source, Lease lease) {
        leases.values().removeIf(other -> other.hasEnded(now()));
        leases.put(source.identity(), lease);
        return lease;
    }

    @Override
    public void close() {
        threads.shutdownNow();
        children.forEach(this::end);
    }
}
