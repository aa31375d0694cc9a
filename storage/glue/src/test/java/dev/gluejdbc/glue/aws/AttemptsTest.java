package dev.gluejdbc.glue.aws;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.Cancellation;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttemptsTest {
    private static final QueryException REASON = new QueryException(SqlState.CANCELLED, "Stop.");

    private final Cancellation stop = new Cancellation();
    private final CompletableFuture<String> attempt = new CompletableFuture<>();

    /** With retries whose first pause never ends. */
    private CompletableFuture<String> series() {
        return Attempts.until(
                stop,
                request -> request.get().exceptionallyCompose(failure -> new CompletableFuture<>()),
                () -> attempt);
    }

    @Test
    void aStopEndsAPauseAtOnce() {
        CompletableFuture<String> series = series();
        attempt.completeExceptionally(new IOException("Reset"));
        assertThat(series).isNotDone();
        stop.cancel(REASON);
        assertThat(series).isCompletedExceptionally();
    }

    @Test
    void aStopWaitsForTheAttemptUnderWay() {
        CompletableFuture<String> series = series();
        stop.cancel(REASON);
        assertThat(series).isNotDone();
        attempt.complete("stored");
        assertThat(series).isCompletedWithValue("stored");
    }

    @ParameterizedTest
    @CsvSource({
        "400, ThrottlingException, false",
        "503, SlowDown, false",
        "403, AccessDenied, false",
        "400, OperationTimeoutException, true",
        "500, InternalError, true",
        "200, InternalError, true"
    })
    void onlyARefusalCertainlyDidNothing(int status, String code, boolean inDoubt) {
        Attempts attempts = new Attempts();
        CompletableFuture<String> watched = attempts.watch(attempt);
        attempt.completeExceptionally(
                AwsFailure.ofItem(code, "No").toBuilder().statusCode(status).build());
        assertThat(watched).isCompletedExceptionally();
        assertThat(attempts.mayHaveTakenEffect()).isEqualTo(inDoubt);
    }
}
