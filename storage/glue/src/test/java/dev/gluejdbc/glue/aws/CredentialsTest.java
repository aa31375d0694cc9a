package dev.gluejdbc.glue.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.glue.testing.Statements;
import dev.gluejdbc.runtime.QueryContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;

/** When keys are renewed, by a clock that the test moves. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CredentialsTest {
    private static final KeySource.Given JUNK = KeySource.Given.of("sa", "x", Optional.empty());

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

    @Test
    void aSourceThatHasGivenKeysIsNeverPassedOver() {
        KeySource either = new KeySource.FirstOf(List.of(source, JUNK));
        assertThat(sessions.lease(either).keys()).matches(this::isFirst);
        answered = CompletableFuture.completedFuture(false);
        now = minute(61);
        sessions.lease(asking -> JUNK.keys());

        assertThat(sessions.held(source))
                .as("an ended session, after another has begun")
                .isEmpty();
        assertThatThrownBy(() -> sessions.lease(either)).hasMessage("STS is down.");
    }

    @Test
    void aFallbackSoonGivesWayAndSharesNoCache() {
        KeySource either = new KeySource.FirstOf(List.of(source, JUNK));
        answered = CompletableFuture.completedFuture(false);
        assertThat(sessions.lease(either).keys()).isEqualTo(JUNK.keys());
        Object fallback = new Credentials(sessions, () -> either).identity();
        answered = CompletableFuture.completedFuture(true);
        now = minute(1);

        assertThat(sessions.lease(either).keys().accessKeyId()).isEqualTo("key2");
        assertThat(new Credentials(sessions, () -> either).identity()).isNotEqualTo(fallback);
    }

    @Test
    void aStatementThatChangesItsPrincipalSharesNothingThatItCached() {
        AtomicReference<KeySource> chosen = new AtomicReference<>(source);
        Credentials changing = new Credentials(sessions, chosen::get);
        Map<Object, String> cache = new HashMap<>(Map.of(changing.identity(), "bytes"));
        AwsCredentials first = changing.ready().join();
        assertThat(cache.get(credentials.identity())).isEqualTo("bytes");

        chosen.set(JUNK);
        changing.replace(first).join();

        assertThat(cache.get(credentials.identity())).isNull();
        assertThat(cache.remove(changing.identity())).isEqualTo("bytes");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aProgramThatPrintsAnotherKeyIsAnotherPrincipal(@TempDir Path folder) throws IOException {
        String json = "{\"Version\": 1, \"More\": {}, \"AccessKeyId\": \"%s\", \"SecretAccessKey\": \"secret\"}";
        Path printed = Files.writeString(folder.resolve("printed"), json.formatted("ada"));
        KeySource program = new CredentialProcess("tool", "cat '%s'".formatted(printed));
        Lease ada = sessions.lease(program);
        Object identity = new Credentials(sessions, () -> program).identity();
        assertThat(new Credentials(sessions, () -> program).identity()).isEqualTo(identity);

        Files.writeString(printed, json.formatted("bob"));
        sessions.forget(ada.keys());

        assertThat(sessions.lease(program).keys().accessKeyId()).isEqualTo("bob");
        assertThat(new Credentials(sessions, () -> program).identity()).isNotEqualTo(identity);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aHungProgramRunsOnceAndEndsWithTheLastConnection(@TempDir Path folder) throws Exception {
        Path ids = Files.createFile(folder.resolve("ids"));
        KeySource hung = new CredentialProcess("tool", "echo $$ >> '%s'; sleep 100; true".formatted(ids));
        List<CompletableFuture<Lease>> waiting =
                Stream.generate(() -> sessions.request(hung)).limit(20).toList();
        while (ProcessHandle.current()
                .descendants()
                .noneMatch(child -> child.info().command().orElse("").endsWith("sleep"))) {
            Thread.sleep(10);
        }
        ProcessHandle child =
                ProcessHandle.of(Long.parseLong(Files.readString(ids).strip())).orElseThrow();

        sessions.close();

        child.onExit().join();
        assertThat(waiting)
                .allSatisfy(request -> assertThatThrownBy(request::join).hasMessageContaining("credential_process"));
        assertThat(Files.readAllLines(ids)).hasSize(1);
    }

    @Test
    void aStatementLooksForItsKeysOnce() {
        engine.set(SignInSettings.ACCESS_KEY_ID, "ada");
        engine.set(SignInSettings.SECRET_ACCESS_KEY, "secret");
        QueryContext statement = engine.context();
        Credentials found = Credentials.find(Optional.empty(), statement);

        assertThat(Credentials.find(
                        Optional.empty(), statement.with(statement.meter().part())))
                .isSameAs(found);
        statement.cancellation().cancel(KeySource.refusal("It is over."));
        assertThat(Credentials.find(Optional.empty(), statement)).isNotSameAs(found);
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
