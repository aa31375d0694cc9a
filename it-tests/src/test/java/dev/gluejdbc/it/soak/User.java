package dev.gluejdbc.it.soak;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** One connection's random work. Its seed fixes what it tries; what its stops hit depends on timing. */
final class User implements AutoCloseable {
    /** Cancelled, or else met a closed connection, result or statement. */
    private static final Set<String> STOPPED = Set.of("57014", "08003", "24000", "55000");

    private static final int MAX_UNREAD = 2;
    private static final int REPEAT_MILLISECONDS = 100;

    private final Site site;
    private final Random random;
    private final Findings findings;
    private final Executor otherThreads;
    private final Deque<Reading> unread = new ArrayDeque<>();
    private Connection connection;

    private enum Stop {
        CANCEL,
        INTERRUPT,
        CLOSE_STATEMENT,
        CLOSE_CONNECTION,
        ABORT
    }

    @FunctionalInterface
    private interface Work {
        void run(Statement statement) throws SQLException;
    }

    User(Site site, long seed, Findings findings, Executor otherThreads) throws SQLException {
        this.site = site;
        this.random = new Random(seed);
        this.findings = findings;
        this.otherThreads = otherThreads;
        connection = site.connect();
    }

    void step() {
        try {
            int choice = random.nextInt(100);
            if (choice < 25) {
                run(Query.quick(random));
            } else if (choice < 50) {
                run(Query.any(site, random));
            } else if (choice < 60) {
                run("insert", insert());
            } else if (choice < 68) {
                stop("write", insert(), 300);
            } else if (choice < 76) {
                stop("query", reading(Query.any(site, random)), 2000);
            } else if (choice < 84) {
                stop("query", reading(Query.endless(random)), 1000);
            } else if (choice < 86) {
                timeOut(Query.endless(random));
            } else {
                leaveUnread(Query.large(site, random));
            }
        } catch (SQLException failure) {
            findings.defect(failure.getSQLState() + " " + failure.getMessage());
            failure.printStackTrace();
        } catch (AssertionError wrong) {
            findings.defect(wrong.getMessage());
        }
    }

    private Work insert() {
        int rows = 1 + random.nextInt(20_000);
        return statement -> site.insert(statement, rows);
    }

    private static Work reading(Query query) {
        return statement -> new Reading(query, statement).readAll();
    }

    private void run(Query query) throws SQLException {
        run(query.name(), reading(query));
    }

    private void run(String name, Work work) throws SQLException {
        long start = System.nanoTime();
        try (Statement statement = connection.createStatement()) {
            work.run(statement);
        }
        findings.time(name, start);
    }

    private void timeOut(Query query) throws SQLException {
        long due = System.nanoTime() + TimeUnit.SECONDS.toNanos(1);
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);
            reading(query).run(statement);
        } catch (SQLException failure) {
            if (!failure.getSQLState().equals("57014")) {
                throw failure;
            }
            findings.time("from timeout to its error", due);
        }
    }

    /** The work may finish first, and must then be right. */
    private void stop(String name, Work work, int withinMilliseconds) throws SQLException {
        Stop how = Stop.values()[random.nextInt(Stop.values().length)];
        int delay = random.nextInt(withinMilliseconds);
        Statement statement = connection.createStatement();
        Thread worker = Thread.currentThread();
        CountDownLatch ended = new CountDownLatch(1);
        AtomicLong stopped = new AtomicLong();
        CompletableFuture<Void> stopper = CompletableFuture.runAsync(
                () -> {
                    try {
                        // Repeated, since a cancel that comes before the execution has no effect.
                        for (int pause = delay;
                                !ended.await(pause, TimeUnit.MILLISECONDS);
                                pause = REPEAT_MILLISECONDS) {
                            stopped.compareAndSet(0, System.nanoTime());
                            apply(how, statement, worker);
                        }
                    } catch (SQLException | InterruptedException failure) {
                        findings.defect(how + " failed: " + failure);
                    }
                },
                otherThreads);
        try (statement) {
            work.run(statement);
        } catch (SQLException failure) {
            if (stopped.get() == 0 || !STOPPED.contains(failure.getSQLState())) {
                throw failure;
            }
            findings.time("from stop to end of " + name, stopped.get());
        } finally {
            ended.countDown();
            stopper.join();
            Thread.interrupted();
            if (connection.isClosed()) {
                unread.clear();
                connection = site.connect();
            }
        }
    }

    private void apply(Stop how, Statement statement, Thread worker) throws SQLException {
        switch (how) {
            case CANCEL -> statement.cancel();
            case INTERRUPT -> worker.interrupt();
            case CLOSE_STATEMENT -> statement.close();
            case CLOSE_CONNECTION -> connection.close();
            case ABORT -> connection.abort(otherThreads);
        }
    }

    /** Reads a page, as a tool does. The oldest such result is then read to its end, closed elsewhere, or just dropped. */
    private void leaveUnread(Query query) throws SQLException {
        long start = System.nanoTime();
        Reading reading = new Reading(query, connection.createStatement());
        unread.add(reading);
        reading.readAtMost(1 + random.nextInt(10_000));
        findings.time("first page of " + query.name(), start);
        int fate = random.nextInt(4);
        if (unread.size() > MAX_UNREAD) {
            Reading oldest = unread.remove();
            if (fate == 0) {
                CompletableFuture.runAsync(() -> close(oldest), otherThreads).join();
            } else if (fate > 1) {
                oldest.readAll();
            }
        }
    }

    private void close(Reading reading) {
        try {
            reading.result().close();
        } catch (SQLException failure) {
            findings.defect("Closing a result failed: " + failure);
        }
    }

    /** Lets go of all that the connection holds, and leaves it open. */
    void finish() throws SQLException {
        unread.forEach(this::close);
        unread.clear();
        try (Statement statement = connection.createStatement()) {
            statement.execute("DROP TABLE IF EXISTS temp.kept");
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
