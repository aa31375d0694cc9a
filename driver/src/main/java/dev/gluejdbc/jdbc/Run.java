package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.session.Command;
import dev.gluejdbc.session.Session;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a statement, from parsing to its last row, with its cancellation and its query timeout. The timeout
 * counts the time that the caller spends waiting for the engine, and not the time that the caller takes over the rows.
 */
final class Run {
    private final GlueConnection connection;
    private final Session session;
    private final Cancellation cancellation;
    private final int seconds;
    private long nanosecondsLeft;

    /** With 0 seconds there is no timeout. */
    Run(GlueConnection connection, Cancellation cancellation, int seconds) throws SQLException {
        this.connection = connection;
        this.session = connection.session();
        this.cancellation = cancellation;
        this.seconds = seconds;
        this.nanosecondsLeft = TimeUnit.SECONDS.toNanos(seconds);
    }

    Cancellation cancellation() {
        return cancellation;
    }

    boolean isCancelled() {
        return cancellation.isCancelled();
    }

    /** Why it {@linkplain #isCancelled is cancelled}. */
    SQLException reason() {
        return Failures.toJdbc(cancellation.reason());
    }

    boolean isConnectionClosed() {
        return session.isClosed();
    }

    /** See {@link Session#closeWith}. */
    Runnable closeWith(Object owner, Runnable close) {
        return session.closeWith(owner, close);
    }

    List<Command> parse(@Nullable String sql, boolean hasEscapes) throws SQLException {
        String given = Failures.requireGiven("SQL", sql);
        return await(() -> session.parse(given, hasEscapes, cancellation));
    }

    <T extends @Nullable Object> T await(Supplier<T> work) throws SQLException {
        return connection.<T>request(seconds == 0 ? work : () -> timed(work));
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
