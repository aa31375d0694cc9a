package dev.gluejdbc.glue.aws;

import java.time.Duration;
import java.time.Instant;
import software.amazon.awssdk.auth.credentials.AwsCredentials;

/**
 * Keys, the time from which new ones are fetched, and the time from which requests wait for those.
 *
 * @param owner equal only for keys of the same principal
 */
record Lease(AwsCredentials keys, Object owner, Instant due, Instant end) {
    private static final Duration RENEWAL_MARGIN = Duration.ofMinutes(5);

    /** A request may wait for a connection after it is signed. */
    private static final Duration USE_MARGIN = Duration.ofSeconds(30);

    /** Keys that have expired on arrival mean that our clock is ahead, or that AWS has extended them. */
    private static final Duration BENEFIT_OF_DOUBT = Duration.ofMinutes(1);

    private static final Duration FALLBACK_DUE = Duration.ofMinutes(1);
    private static final Duration FALLBACK_END = Duration.ofMinutes(10);

    static Lease of(AwsCredentials keys, Object owner, Instant now) {
        if (keys.expirationTime().isEmpty()) {
            return new Lease(keys, owner, Instant.MAX, Instant.MAX);
        }
        Instant expiry = keys.expirationTime().filter(now::isBefore).orElse(now.plus(BENEFIT_OF_DOUBT));
        Duration life = Duration.between(now, expiry);
        return new Lease(
                keys,
                owner,
                expiry.minus(shorter(RENEWAL_MARGIN, life.dividedBy(2))),
                expiry.minus(shorter(USE_MARGIN, life.dividedBy(10))));
    }

    boolean isDue(Instant now) {
        return !now.isBefore(due);
    }

    boolean hasEnded(Instant now) {
        return !now.isBefore(end);
    }

    /** After a failed renewal, the next is tried when half of the remaining time has passed. */
    Lease postponed(Instant now) {
        return new Lease(keys, owner, now.plus(Duration.between(now, end).dividedBy(2)), end);
    }

    /** For keys that stand in for those of a source that failed, which is soon asked again. */
    Lease asFallback(Instant now) {
        return new Lease(keys, owner, earlier(due, now.plus(FALLBACK_DUE)), earlier(end, now.plus(FALLBACK_END)));
    }

    private static Instant earlier(Instant first, Instant second) {
        return first.isBefore(second) ? first : second;
    }

    private static Duration shorter(Duration first, Duration second) {
        return first.compareTo(second) < 0 ? first : second;
    }

    @Override
    public String toString() {
        return "keys until " + end;
    }
}
