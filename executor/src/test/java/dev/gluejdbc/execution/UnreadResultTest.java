package dev.gluejdbc.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.Limit;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Sort;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.runtime.Cost;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.runtime.Settings;
import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.spill.SpillFile;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a query gives up when its reader stays away. The timeout only catches a hang. */
@Timeout(60)
class UnreadResultTest {
    private static final int ROWS = 150 * Batch.MAX_ROWS;
    private static final long MEGABYTE = 1 << 20;

    @AutoClose
    private final Engine engine = new Engine();

    /** All in one test, so that they share the second that a reader is given. */
    @Test
    void freesItsMemoryForOthersAndLosesNoRow() throws InterruptedException {
        engine.set(Settings.THREADS, "2");
        engine.memory.setLimit(160 * MEGABYTE);
        TableScan grouped = numbers();
        Unread groups = open(new Aggregate(grouped, grouped.output(), List.of()));
        Unread sort = open(sorted());
        Unread limited = open(new Limit(sorted(), ROWS - 1, 0));
        Unread unrepeatable = openHolding(ROWS);
        Unread endless = openHolding(Long.MAX_VALUE);
        Pages pages = new Pages();
        Unread scan = open(engine.table(List.of(SimpleType.VARCHAR), one(pages)));
        engine.set(Workspace.OPERATOR_LIMIT, "4MB");
        Unread spilledSort = open(sorted());
        engine.set(SpillFile.MAX_SIZE, "0B");
        Unread withoutDisk = openHolding(ROWS);

        engine.memory.reservation("a table").grow(85 * MEGABYTE);
        await(() -> engine.memory.soonFreed() == 0);

        for (Unread freed : List.of(groups, sort, limited, unrepeatable, spilledSort)) {
            await(() -> freed.context().memory().used() < 2 * MEGABYTE);
        }
        assertThat(endless.onDisk()).isBetween(MEGABYTE, 48 * MEGABYTE);
        assertThat(scan.onDisk()).isZero();
        await(pages::areCollected);
        long[] all = LongStream.range(0, ROWS).toArray();
        assertThat(Arrays.stream(groups.readAll()).sorted().toArray()).isEqualTo(all);
        assertThat(limited.readAll()).isEqualTo(Arrays.copyOf(all, ROWS - 1));
        for (Unread ordered : List.of(sort, unrepeatable, spilledSort, withoutDisk)) {
            assertThat(ordered.readAll()).isEqualTo(all);
        }
        endless.stream().close();
        scan.stream().close();
        assertThat(endless.onDisk()).isZero();
    }

    @Test
    void aQueryThatFindsNoRoomWaitsForAnUnreadResultToFreeIt() {
        engine.memory.setLimit(24 * MEGABYTE);
        Unread earlier = openHolding(ROWS);
        engine.memory.reservation("a table").grow(21 * MEGABYTE);

        assertThat(openHolding(ROWS).readAll()).hasSize(ROWS).isSorted();
        assertThat(earlier.readAll()).hasSize(ROWS).isSorted();
    }

    private record Unread(QueryContext context, ResultStream stream, Batch first) {
        long onDisk() {
            return context.meter().total().get(Cost.TEMPORARY_BYTES);
        }

        long[] readAll() {
            LongStream.Builder values = LongStream.builder();
            for (Batch batch = first; batch != null; batch = stream.next()) {
                Arrays.stream(((LongVector) batch.column(0)).values(), 0, batch.size())
                        .forEach(values);
            }
            return values.build().toArray();
        }
    }

    /** Endless strings, which lie in arrays that it does not keep. */
    private static final class Pages implements Source<Batch> {
        private static final Bytes TEXT = new Bytes(new byte[] {'a'});

        private final List<WeakReference<byte[]>> arrays = new CopyOnWriteArrayList<>();

        @Override
        public Poll<Batch> poll() {
            FlatVector strings = FlatVector.of(SimpleType.VARCHAR, Collections.nCopies(Batch.MAX_ROWS, TEXT));
            arrays.add(new WeakReference<>(((BytesVector) strings).data()));
            return Poll.ready(new Batch(Batch.MAX_ROWS, strings));
        }

        boolean areCollected() {
            System.gc();
            return arrays.stream().allMatch(array -> array.refersTo(null));
        }
    }

    /** Counts from 0, in one split. */
    private static class Numbers implements Source<Batch> {
        private final long end;
        private long next;

        Numbers(long end) {
            this.end = end;
        }

        @Override
        public Poll<Batch> poll() {
            if (next == end) {
                return Poll.finished();
            }
            LongVector values = new LongVector();
            values.reset(Batch.MAX_ROWS);
            for (int row = 0; row < Batch.MAX_ROWS; row++) {
                values.values()[row] = next++;
            }
            return Poll.ready(new Batch(Batch.MAX_ROWS, values));
        }
    }

    /** Reads a split that keeps its bytes to its end, as one does that a join filters. */
    private Unread openHolding(long rows) {
        Function<QueryContext, Source<Source<Batch>>> splits = context -> {
            Reservation bytes = context.memory().reservation("a file");
            bytes.grow(2 * MEGABYTE);
            return one(new Numbers(rows) {
                @Override
                public boolean rest() {
                    return false;
                }

                @Override
                public void close() {
                    bytes.close();
                }
            });
        };
        return open(TableScan.of(new OneReadTable(List.of(SimpleType.BIGINT), splits), engine.columns));
    }

    private Unread open(Plan plan) {
        QueryContext context = engine.context().with(engine.memory.child());
        ResultStream stream = engine.start(plan, context);
        return new Unread(context, stream, stream.next());
    }

    private Plan sorted() {
        TableScan scan = numbers();
        return new Sort(scan, List.of(SortKey.ascending(scan.output().get(0))));
    }

    private TableScan numbers() {
        return engine.table(List.of(SimpleType.BIGINT), one(new Numbers(ROWS)));
    }

    private static Source<Source<Batch>> one(Source<Batch> split) {
        return Source.of(List.of(split).iterator());
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(50);
        }
    }
}
