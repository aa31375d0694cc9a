package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.session.Session;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Enforces a query timeout. It counts the time that the caller spends waiting for the engine, in {@code execute} and in
 * {@code next} together, and not the time that the caller takes over the rows.
 */
final class Watchdog {
    private final Session session;
    private final Cancellation cancellation;
    private final int seconds;
    private long nanosecondsLeft;

    /** With 0 seconds there is no timeout. */
    Watchdog(Session session, Cancellation cancellation, int seconds) {
        this.session = session;
        this.cancellation = cancellation;
        this.seconds = seconds;
        this.nanosecondsLeft = TimeUnit.SECONDS.toNanos(seconds);
    }

    <T extends @Nullable Object> T watch(Supplier<T> work) throws SQLException {
        return Failures.<T>call(seconds == 0 ? work : () -> timed(work));
    }

    private <T extends @Nullable Object> T timed(Supplier<T> work) {
        long start = System.nanoTime();
        if (nanosecondsLeft <= 0) {
            timeOut();
        }
        Future<?> alarm = session.schedule(this::timeOut, Duration.ofNanos(nanosecondsLeft));
        try {
            return work.get();
        } finally {
            alarm.cancel(false);
            nanosecondsLeft -= System.nanoTime() - start;
        }
    }

    private void timeOut() {
        cancellation.cancel(new QueryException(
                SqlState.TIMED_OUT, "The statement was cancelled at its query timeout of %d s.".formatted(seconds)));
    }
}
