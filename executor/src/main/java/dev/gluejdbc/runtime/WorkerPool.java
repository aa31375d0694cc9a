package dev.gluejdbc.runtime;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Divides the cores among connections. The next task is that of the connection which has had the least time, so a short
 * query waits for the end of one turn, and not for a turn of every long one.
 *
 * <p>Most tasks end within a turn, but some steps cannot pause: indexing a join, sorting a range, one slow function
 * call. While others wait, the thread of such a task stops counting as a core and another is started, which leaves the
 * sharing to the operating system until the step ends.
 */
final class WorkerPool {
    /** Plans and expressions are walked by recursion. Only the pages that a thread touches take memory. */
    private static final long STACK_BYTES = 64 << 20;

    private static final long OVERRUN_NANOSECONDS = TimeUnit.MILLISECONDS.toNanos(50);
    /** How far ahead of the busy ones a connection starts after a pause. */
    private static final long CREDIT_NANOSECONDS = TimeUnit.MILLISECONDS.toNanos(200);

    private static final int MAX_OVERRUNNING = 256;
    private static final int IDLE_SECONDS = 10;

    private final int cores;
    private final ScheduledExecutorService timer;

    // A late completion of a closed statement's request has nobody to tell, hence the discarding.
    private final ExecutorService threads = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            SharedRuntime.daemons("worker", STACK_BYTES),
            new ThreadPoolExecutor.DiscardPolicy());

    private final List<Account> waiting = new ArrayList<>();
    /** The runners that count as cores. */
    private final List<Runner> onCores = new ArrayList<>();

    private int overrunning;
    /** How much time the busy accounts have had at least. */
    private long clock;

    private boolean watching;

    /** One connection's tasks, and the time they have had. The pool's lock guards it. */
    static final class Account {
        private final Queue<Runnable> tasks = new ArrayDeque<>();
        private long used;
    }

    WorkerPool(int cores, ScheduledExecutorService timer) {
        this.cores = cores;
        this.timer = timer;
    }

    synchronized void submit(Account account, Runnable task) {
        if (account.tasks.isEmpty()) {
            account.used = Math.max(account.used, clock - CREDIT_NANOSECONDS);
            waiting.add(account);
        }
        account.tasks.add(task);
        if (onCores.size() < cores) {
            startRunner();
        }
        watch();
    }

    /** The threads that are at work finish what is waiting. */
    void shutDown() {
        threads.shutdown();
    }

    private void startRunner() {
        Runner runner = new Runner();
        threads.execute(runner);
        onCores.add(runner);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It is never cancelled, and has no result.
    private void watch() {
        if (!watching && !waiting.isEmpty()) {
            watching = true;
            timer.schedule(this::relieve, OVERRUN_NANOSECONDS / 2, TimeUnit.NANOSECONDS);
        }
    }

    private synchronized void relieve() {
        watching = false;
        watch();
        if (waiting.isEmpty()) {
            return;
        }
        long now = System.nanoTime();
        for (Runner runner : List.copyOf(onCores)) {
            if (runner.account != null && now - runner.start > OVERRUN_NANOSECONDS && overrunning < MAX_OVERRUNNING) {
                onCores.remove(runner);
                overrunning++;
                charge(runner);
            }
        }
        while (onCores.size() < cores) {
            startRunner();
        }
    }

    /** Ends the runner's task and gives it the next, or else retires it. */
    private synchronized @Nullable Runnable next(Runner runner) {
        retire(runner);
        if (waiting.isEmpty() || onCores.size() >= cores) {
            return null;
        }
        Account poorest = waiting.get(0);
        for (Account account : waiting) {
            poorest = account.used < poorest.used ? account : poorest;
        }
        if (poorest.tasks.size() == 1) {
            waiting.remove(poorest);
        }
        clock = Math.max(clock, poorest.used);
        onCores.add(runner);
        runner.account = poorest;
        runner.start = System.nanoTime();
        return poorest.tasks.remove();
    }

    private synchronized void retire(Runner runner) {
        charge(runner);
        if (!onCores.remove(runner)) {
            overrunning--;
        }
    }

    /** An overrun is not charged in full, or its connection would then stand still for as long. */
    private static void charge(Runner runner) {
        if (runner.account != null) {
            runner.account.used += Math.min(System.nanoTime() - runner.start, OVERRUN_NANOSECONDS);
            runner.account = null;
        }
    }

    private final class Runner implements Runnable {
        /** Whom the running task has yet to be charged to. */
        private @Nullable Account account;

        private long start;

        @Override
        public void run() {
            for (Runnable task = next(this); task != null; task = next(this)) {
                try {
                    task.run();
                } catch (RuntimeException | Error failure) {
                    retire(this);
                    throw failure;
                }
            }
        }
    }
}
