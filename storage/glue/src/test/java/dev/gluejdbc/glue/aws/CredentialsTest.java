package dev.gluejdbc.glue.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.glue.testing.Statements;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;

/** When keys are renewed, by a clock that the test moves. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CredentialsTest {
    private volatile Instant now = Instant.EPOCH;
    private volatile CompletableFuture<Boolean> answered = CompletableFuture.completedFuture(true);

    private final Statements engine = new Statements();
    private final Sessions sessions = new Sessions(AwsClients.of(engine.runtime), () -> now);
    private final AtomicInteger fetches = new AtomicInteger();

    /** Gives key1, key2 and so on, each for an hour. */
    private final KeySource source = asking -> {
        int number = fetches.incrementAndGet();
        if (!answered.join()) {
            throw KeySource.refusal("STS is down.");
        }
        return AwsSessionCredentials.builder()
                .accessKeyId("key" + number)
                .secretAccessKey("secret")
                .sessionToken("token")
                .expirationTime(now.plus(Duration.ofHours(1)))
                .build();
    };

    private final Credentials credentials = new Credentials(sessions, () -> source);

    @AfterEach
    void close() {
        sessions.close();
        engine.close();
    }

    @Test
    void statementsThatSignInAlikeShareOneSession() {
        assertThat(keyAtMinute(0)).isEqualTo("key1");
        assertThat(new Credentials(sessions, () -> source).ready()).isCompletedWithValueMatching(this::isFirst);
        assertThat(keyAtMinute(54)).isEqualTo("key1");
        assertThat(fetches).hasValue(1);
    }

    @Test
    void aSlowRenewalHoldsUpNoRequestUntilTheKeysEnd() {
        keyAtMinute(0);
        answered = new CompletableFuture<>();

        assertThat(keyAtMinute(56)).isEqualTo("key1");
        now = minute(60);
        CompletableFuture<AwsCredentials> cancelled = credentials.ready();
        CompletableFuture<AwsCredentials> waiting = credentials.ready();
        assertThat(waiting).isNotDone();

        cancelled.cancel(true);
        answered.complete(true);
        assertThat(waiting.join().accessKeyId()).isEqualTo("key2");
        assertThat(fetches).hasValue(2);
    }

    @Test
    void aFailedRenewalIsAnErrorOnlyOnceTheKeysHaveEnded() {
        keyAtMinute(0);
        answered = CompletableFuture.completedFuture(false);

        now = minute(56);
        assertThat(sessions.lease(source).keys()).matches(this::isFirst);
        assertThat(sessions.lease(source).keys()).matches(this::isFirst);
        assertThat(fetches).as("one failed attempt, and then a pause").hasValue(2);
        assertThatThrownBy(() -> keyAtMinute(60)).hasRootCauseMessage("STS is down.");

        answered = CompletableFuture.completedFuture(true);
        assertThat(keyAtMinute(61)).isEqualTo("key4");
    }

    @Test
    void keysThatAServiceCallsExpiredAreReplacedOnce() {
        AwsCredentials first = credentials.ready().join();

        assertThat(credentials.replace(first).join()).isTrue();
        assertThat(credentials.replace(first).join()).isTrue();

        assertThat(keyAtMinute(1)).isEqualTo("key2");
        assertThat(fetches).hasValue(2);
    }

    private boolean isFirst(AwsCredentials keys) {
        return keys.accessKeyId().equals("key1");
    }

    private String keyAtMinute(int minutes) {
        now = minute(minutes);
        return credentials.ready().join().accessKeyId();
    }

    private static Instant minute(int minutes) {
        return Instant.EPOCH.plus(Duration.ofMinutes(minutes));
    }
}
