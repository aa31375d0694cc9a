package dev.gluejdbc.session;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.Cost;
import dev.gluejdbc.runtime.Meter;
import dev.gluejdbc.runtime.QueryContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One run of a statement, as the {@link History} knows it. It ends once, in whichever way comes first. */
final class HistoryEntry {
    private final StatementText text;
    private final Instant started;
    private final Meter meter;
    private final long startNanoseconds = System.nanoTime();
    private final AtomicLong rows = new AtomicLong();
    private final AtomicReference<@Nullable Status> end = new AtomicReference<>();

    /** How things stand at one moment. */
    record Status(String state, Duration elapsed, Optional<SqlState> failure, Optional<String> message) {}

    HistoryEntry(StatementText text, QueryContext context) {
        this.text = text;
        this.started = context.start();
        this.meter = context.meter();
    }

    void addRows(long count) {
        rows.addAndGet(count);
    }

    void finish() {
        end.compareAndSet(null, new Status("finished", elapsed(), Optional.empty(), Optional.empty()));
    }

    void fail(Throwable thrown) {
        QueryException failure = QueryException.from(thrown);
        boolean cancelled = failure.state() == SqlState.CANCELLED || failure.state() == SqlState.TIMED_OUT;
        end.compareAndSet(
                null,
                new Status(
                        cancelled ? "cancelled" : "failed",
                        elapsed(),
                        Optional.of(failure.state()),
                        text.shownError(failure.getMessage())));
    }

    boolean isOver() {
        return end.get() != null;
    }

    Status status() {
        Status last = end.get();
        return last != null ? last : new Status("running", elapsed(), Optional.empty(), Optional.empty());
    }

    String statement() {
        return text.shown();
    }

    Instant started() {
        return started;
    }

    long rows() {
        return rows.get();
    }

    long cost(Cost cost) {
        return meter.get(cost);
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startNanoseconds);
    }
}
