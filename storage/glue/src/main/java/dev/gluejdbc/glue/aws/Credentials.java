package dev.gluejdbc.glue.aws;

import dev.gluejdbc.glue.io.StatementMemo;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Secret;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;

/**
 * One statement's keys. Requests are signed on threads that all connections share, which a slow STS or SSO must not hold
 * up. So nothing here waits: a request is sent when {@link #ready} completes. Each statement and each renewal chooses
 * its source anew, and so sees changed properties and files.
 */
public final class Credentials implements AwsCredentialsProvider {
    private final Sessions sessions;
    private final Supplier<KeySource> choice;
    private final CacheIdentity identity;
    private volatile @Nullable Lease lease;
    private @Nullable CompletableFuture<AwsCredentials> renewal;

    private record Use(Optional<Secret> secret) {}

    Credentials(Sessions sessions, Supplier<KeySource> choice) {
        KeySource source = choice.get();
        Optional<Lease> held = sessions.held(source).filter(found -> !found.hasEnded(sessions.now()));
        this.sessions = sessions;
        this.choice = choice;
        this.identity = new CacheIdentity(held.map(Lease::owner).orElseGet(source::identity));
        this.lease = held.orElse(null);
    }

    /** The secret's keys, or else those that the settings lead to. A statement looks for them once. */
    public static Credentials find(Optional<Secret> secret, QueryContext context) {
        return StatementMemo.get(context, new Use(secret), () -> choose(secret, context));
    }

    private static Credentials choose(Optional<Secret> secret, QueryContext context) {
        AwsConfig config = AwsConfig.of(context.runtime());
        SignIn signIn = secret.map(given -> SignIn.of(given, context.settings()))
                .orElseGet(() -> SignIn.of(context.settings()));
        return new Credentials(Sessions.of(context.runtime()), () -> signIn.source(config));
    }

    /** Equal only for callers who sign in alike, so that a cache never serves one what another has fetched. */
    public Object identity() {
        return identity;
    }

    /** Completes once there are keys to sign with. Keys that will end soon still serve while new ones are fetched. */
    public CompletableFuture<AwsCredentials> ready() {
        Lease held = lease;
        Instant now = sessions.now();
        if (held == null || held.isDue(now)) {
            CompletableFuture<AwsCredentials> renewed = renew(Optional.empty());
            if (held == null || held.hasEnded(now)) {
                return renewed;
            }
        }
        return CompletableFuture.completedFuture(held.keys());
    }

    /** After a service has called these keys expired, completes with whether there are others to try. */
    synchronized CompletableFuture<Boolean> replace(AwsCredentials expired) {
        return resolveCredentials().equals(expired)
                ? renew(Optional.of(expired)).thenApply(keys -> !keys.equals(expired))
                : CompletableFuture.completedFuture(true);
    }

    /** The latest keys, once {@link #ready} has completed. */
    @Override
    public AwsCredentials resolveCredentials() {
        return Objects.requireNonNull(lease, "A request was signed before its keys were ready.")
                .keys();
    }

    /** All who ask meanwhile share one renewal, and none of them can cancel it. */
    private synchronized CompletableFuture<AwsCredentials> renew(Optional<AwsCredentials> expired) {
        if (renewal == null || renewal.isDone()) {
            expired.ifPresent(sessions::forget);
            renewal = sessions.inBackground(choice)
                    .thenCompose(sessions::request)
                    .thenApply(fresh -> {
                        identity.noteSigner(fresh);
                        lease = fresh;
                        return fresh.keys();
                    });
        }
        return renewal.copy();
    }
}
