package dev.gluejdbc.console;

import dev.gluejdbc.console.output.Screen;
import dev.gluejdbc.console.output.StatusLine;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Times a statement, and at a terminal shows how far it has come once it has run for a second. */
final class Progress {
    private static final long DELAY_MILLISECONDS = 1000;
    private static final long PERIOD_MILLISECONDS = 200;

    private final Instant start = Instant.now();
    private final long startNanoseconds = System.nanoTime();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Connection connection;
    private final StatusLine line;
    private final Screen screen;

    private Progress(Connection connection, StatusLine line, Screen screen) {
        this.connection = connection;
        this.line = line;
        this.screen = screen;
    }

    static Progress start(Connection connection, StatusLine line, Screen screen) {
        Progress progress = new Progress(connection, line, screen);
        if (screen.isTerminal()) {
            Thread thread = new Thread(progress::follow, "glue-sql-progress");
            thread.setDaemon(true);
            thread.start();
        }
        return progress;
    }

    String total() throws SQLException {
        Duration elapsed = elapsed();
        return Cost.since(start, connection).asTotal(elapsed);
    }

    /** Nothing is drawn after this returns. */
    synchronized void stop() {
        stopped.countDown();
        line.wipe();
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startNanoseconds);
    }

    private void follow() {
        try {
            if (stopped.await(DELAY_MILLISECONDS, TimeUnit.MILLISECONDS)) {
                return;
            }
            int width = screen.width();
            do {
                draw(Cost.since(start, connection), width);
            } while (!stopped.await(PERIOD_MILLISECONDS, TimeUnit.MILLISECONDS));
        } catch (SQLException | InterruptedException unavailable) {
            // The statement may have used up the memory. It reports its own fate, and can do without a bar.
            stop();
        }
    }

    private synchronized void draw(Cost cost, int width) {
        if (stopped.getCount() > 0) {
            line.show(cost.asProgress(elapsed(), screen.unicode()), width);
        }
    }
}
