package dev.gluejdbc.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WorkerPoolTest {
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, new ThreadPoolExecutor.DiscardPolicy());
    private final WorkerPool pool = new WorkerPool(1, timer);
    private final WorkerPool.Account busy = new WorkerPool.Account();
    private final WorkerPool.Account newcomer = new WorkerPool.Account();

    @AfterEach
    void end() {
        pool.shutDown();
        timer.shutdownNow();
    }

    @Test
    void aNewcomerGoesBeforeTheBacklogOfABusyConnection() throws InterruptedException {
        // Without the timer there is only ever one thread, so the order shows.
        timer.shutdown();
        List<String> order = new CopyOnWriteArrayList<>();
        CountDownLatch done = new CountDownLatch(1);
        pool.submit(busy, () -> {
            pool.submit(busy, () -> order.add("backlog"));
            pool.submit(busy, done::countDown);
            pool.submit(newcomer, () -> order.add("newcomer"));
        });
        done.await();
        assertThat(order).containsExactly("newcomer", "backlog");
    }

    @Test
    void aTaskThatOverrunsGivesUpItsCore() {
        CompletableFuture<String> later = new CompletableFuture<>();
        CompletableFuture<String> earlier = new CompletableFuture<>();
        pool.submit(busy, () -> {
            pool.submit(newcomer, () -> later.complete("passed"));
            earlier.complete(later.join());
        });
        assertThat(earlier.join()).isEqualTo("passed");
    }
}
