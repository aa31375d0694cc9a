package dev.gluejdbc.glue.aws;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.runtime.SharedRuntime;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;

/** The keys that all connections have fetched, by source, and the threads that wait for new ones. */
final class Sessions implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Sessions.class.getName());

    private final AwsClients clients;
    private final InstantSource clock;
    private final Map<KeySource, Session> bySource = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(AwsClients.daemons("glue-jdbc-sign-in"));

    /** Its lock lets one thread fetch while the others wait for the result. */
    private static final class Session {
        volatile @Nullable Lease lease;
    }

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
    Optional<Lease> held(KeySource source) {
        return source instanceof KeySource.Given given
                ? Optional.of(Lease.of(given.keys(), now()))
                : Optional.ofNullable(bySource.get(source)).map(session -> session.lease);
    }

    boolean hasOpened(KeySource source) {
        return held(source).isPresent();
    }

    /** Waits for new keys if they are due. While the old ones last, a failure to get them is only logged. */
    Lease lease(KeySource source) {
        if (source instanceof KeySource.Given given) {
            return Lease.of(given.keys(), now());
        }
        Session session = bySource.computeIfAbsent(source, absent -> new Session());
        synchronized (session) {
            Lease lease = session.lease;
            if (lease == null || lease.isDue(now())) {
                lease = renew(source, lease);
                session.lease = lease;
            }
            return lease;
        }
    }

    /** Ends the sessions that have these keys, which a service has called expired. */
    void forget(AwsCredentials keys) {
        for (Session session : bySource.values()) {
            Lease lease = session.lease;
            if (lease != null && lease.keys().equals(keys)) {
                synchronized (session) {
                    if (lease.equals(session.lease)) {
                        session.lease = new Lease(keys, Instant.MIN, Instant.MIN);
                    }
                }
            }
        }
    }

    private Lease renew(KeySource source, @Nullable Lease old) {
        try {
            Lease lease = Lease.of(source.fetch(this), now());
            LOG.info(() -> "Signed in with " + source);
            return lease;
        } catch (QueryException failure) {
            Instant now = now();
            if (old == null || old.hasEnded(now)) {
                throw failure;
            }
            LOG.warning(
                    () -> "The keys end at %s and could not be renewed. %s".formatted(old.end(), failure.getMessage()));
            return old.postponed(now);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
