package dev.gluejdbc.glue.aws;

import java.time.Duration;
import java.time.Instant;
import software.amazon.awssdk.auth.credentials.AwsCredentials;

/** Keys, the time from which new ones are fetched, and the time from which requests wait for those. */
record Lease(AwsCredentials keys, Instant due, Instant end) {
    private static final Duration RENEWAL_MARGIN = Duration.ofMinutes(5);

    /** A request may wait for a connection after it is signed. */
    private static final Duration USE_MARGIN = Duration.ofSeconds(30);

    /** Keys that have expired on arrival mean that our clock is ahead, or that AWS has extended them. */
    private static final Duration BENEFIT_OF_DOUBT = Duration.ofMinutes(1);

    static Lease of(AwsCredentials keys, Instant now) {
        if (keys.expirationTime().isEmpty()) {
            return new Lease(keys, Instant.MAX, Instant.MAX);
        }
        Instant expiry = keys.expirationTime().filter(now::isBefore).orElse(now.plus(BENEFIT_OF_DOUBT));
        Duration life = Duration.between(now, expiry);
        return new Lease(
                keys,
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
        return new Lease(keys, now.plus(Duration.between(now, end).dividedBy(2)), end);
    }

    private static Duration shorter(Duration first, Duration second) {
        return first.compareTo(second) < 0 ? first : second;
    }

    @Override
    public String toString() {
        return "keys until " + end;
    }
}
