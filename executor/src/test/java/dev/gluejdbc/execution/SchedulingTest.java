package dev.gluejdbc.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.Limit;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Sort;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.runtime.Cost;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.spill.SpillFile;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import java.time.Duration;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** How queries share the workers, keep order, stop, and give their memory back. The timeout only catches a hang. */
@Timeout(60)
class SchedulingTest {
    private static final List<Type> ONE_BIGINT = List.of(SimpleType.BIGINT);

    @AutoClose
    private final Engine engine = new Engine();

    private final CompletableFuture<Void> scanClosed = new CompletableFuture<>();

    @Test
    void rowsKeepTheOrderOfTheirSplitsWhicheverArrivesFirst() {
        Random random = new Random(1);
        Iterator<Source<Batch>> splits = IntStream.range(0, 200)
                .mapToObj(split -> after(
                        new CompletableFuture<Void>().completeOnTimeout(null, random.nextInt(4), TimeUnit.MILLISECONDS),
                        split))
                .iterator();

        List<List<Object>> rows = engine.run(new Limit(engine.table(ONE_BIGINT, Source.of(splits)), 300_000, 5000));

        assertThat(rows)
                .isEqualTo(LongStream.range(5000, 305_000)
                        .mapToObj(List::<Object>of)
                        .toList());
    }

    @Test
    void aLimitEndsAnEndlessScan() {
        assertThat(engine.run(new Limit(endless(), 2, 0))).containsExactly(List.of(0L), List.of(1L));
        assertThat(scanClosed).succeedsWithin(Duration.ofMinutes(1));
    }

    @Test
    void unreadResultsDoNotStarveAnotherQuery() {
        List<ResultStream> unread = IntStream.range(0, 16)
                .mapToObj(query -> engine.start(endless(), engine.context()))
                .toList();

        assertThat(engine.run(engine.table(ONE_BIGINT, List.of(List.of(7L)), 1)))
                .containsExactly(List.of(7L));
        unread.forEach(ResultStream::close);
    }

    @Test
    void cancellingWakesWorkersThatWaitForASourceAndClosesIt() {
        CompletableFuture<Void> polled = new CompletableFuture<>();
        QueryContext context = engine.context();
        ResultStream stream = engine.start(
                table(() -> {
                    polled.complete(null);
                    return Poll.blocked(new CompletableFuture<>());
                }),
                context);

        polled.thenRun(() -> context.cancellation().cancel(new QueryException(SqlState.CANCELLED, "Stop.")));

        assertThatThrownBy(stream::next).hasMessage("Stop.");
        assertThat(scanClosed).succeedsWithin(Duration.ofMinutes(1));
    }

    @Test
    void aSortPastTheLimitOfTheDiskFailsByNameAndFreesAllThatItHeld() {
        engine.memory.setLimit(4 << 20);
        engine.set(SpillFile.MAX_SIZE, "1MB");
        QueryContext context = engine.context();
        TableScan scan = endless();

        try (ResultStream stream = engine.start(
                new Sort(scan, List.of(SortKey.ascending(scan.output().get(0)))), context)) {
            assertThatThrownBy(stream::next)
                    .hasMessageContainingAll("1.0 MB", "max_temp_directory_size", "memory_limit");
        }

        assertThat(engine.memory.used()).isZero();
        assertThat(context.meter().get(Cost.SPILLED_BYTES)).isPositive();
        assertThat(context.meter().get(Cost.TEMPORARY_BYTES)).isZero();
    }

    @Test
    void closingAHalfReadResultRemovesItsFilesAtOnce() {
        engine.memory.setLimit(4 << 20);
        QueryContext context = engine.context();
        Plan many = new Limit(endless(), 1_000_000, 0);
        ResultStream stream =
                engine.start(new Sort(many, List.of(new SortKey(many.output().get(0), true, false))), context);

        assertThat(stream.next().column(0).get(0)).isEqualTo(999_999L);
        assertThat(context.meter().get(Cost.TEMPORARY_BYTES)).isPositive();
        stream.close();

        assertThat(context.meter().get(Cost.TEMPORARY_BYTES)).isZero();
    }

    @Test
    void manyGroupsAreMergedAcrossWorkersWithoutLossOrRepetition() {
        // Enough keys that some share the 32 bits of hash that a slot holds.
        List<List<Object>> rows = new Random(2)
                .longs(600_000, 0, 400_000)
                .mapToObj(key -> List.<Object>of(key * 1_000_003))
                .toList();
        TableScan scan = engine.table(ONE_BIGINT, rows, Batch.MAX_ROWS);

        List<List<Object>> groups = engine.run(new Aggregate(scan, scan.output(), List.of()));

        assertThat(groups).hasSameSizeAs(Set.copyOf(rows));
        assertThat(new HashSet<>(groups).equals(new HashSet<>(rows))).isTrue();
    }

    private TableScan endless() {
        AtomicInteger next = new AtomicInteger();
        return table(() -> Poll.ready(after(CompletableFuture.completedFuture(null), next.getAndIncrement())));
    }

    private TableScan table(Source<Source<Batch>> splits) {
        return engine.table(ONE_BIGINT, new Source<>() {
            @Override
            public Poll<Source<Batch>> poll() {
                return splits.poll();
            }

            @Override
            public void close() {
                scanClosed.complete(null);
            }
        });
    }

    /** One batch that continues the count of the splits before it. */
    private static Source<Batch> after(CompletableFuture<Void> arrival, long split) {
        List<Long> values = LongStream.range(split * Batch.MAX_ROWS, (split + 1) * Batch.MAX_ROWS)
                .boxed()
                .toList();
        Source<Batch> batch = Source.of(List.of(new Batch(values.size(), FlatVector.of(SimpleType.BIGINT, values)))
                .iterator());
        return () -> arrival.isDone() ? batch.poll() : Poll.blocked(arrival);
    }
}
