package dev.gluejdbc.session;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.JavaValues;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Vector;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of a result, for one reader. They are closed by their end, by a failure, or by any thread. */
public final class Rows implements Result, AutoCloseable {
    private final Heading heading;
    private final ZoneId zone;
    private final Supplier<List<String>> warnings;
    private final Supplier<@Nullable Batch> batches;
    private final Runnable release;
    private final AtomicBoolean closed = new AtomicBoolean();
    private boolean finished;

    Rows(List<Field> fields, ZoneId zone, Supplier<@Nullable Batch> batches, Runnable release) {
        this(new Heading(fields, Map.of()), zone, List::of, batches, release);
    }

    private Rows(
            Heading heading,
            ZoneId zone,
            Supplier<List<String>> warnings,
            Supplier<@Nullable Batch> batches,
            Runnable release) {
        this.heading = heading;
        this.warnings = warnings;
        this.zone = zone;
        this.batches = batches;
        this.release = release;
    }

    /** Rows of the classes that {@link JavaValues} knows, and none of them an instant. */
    public static Rows of(List<Field> fields, List<? extends List<? extends @Nullable Object>> rows) {
        return of(fields, rows, JavaValues::fromJava, ZoneOffset.UTC);
    }

    public static Rows ofBoxed(List<Field> fields, List<? extends List<? extends @Nullable Object>> rows, ZoneId zone) {
        return of(fields, rows, (type, value) -> value, zone);
    }

    private static Rows of(
            List<Field> fields,
            List<? extends List<? extends @Nullable Object>> rows,
            BiFunction<Type, Object, Object> boxing,
            ZoneId zone) {
        Queue<Batch> batches = new ArrayDeque<>();
        for (int start = 0; start < rows.size(); start += Batch.MAX_ROWS) {
            batches.add(batchOf(fields, rows.subList(start, Math.min(rows.size(), start + Batch.MAX_ROWS)), boxing));
        }
        return new Rows(fields, zone, batches::poll, () -> {});
    }

    public Heading heading() {
        return heading;
    }

    public List<Field> fields() {
        return heading.fields();
    }

    /** What the query has had to tell so far. Later calls only add to the end. */
    public List<String> warnings() {
        return warnings.get();
    }

    /** The zone in which to show instants. */
    public ZoneId zone() {
        return zone;
    }

    /** Waits for the next batch, which has rows and flat vectors; null after the last. */
    public @Nullable Batch next() {
        if (finished) {
            return null;
        }
        Batch batch = null;
        try {
            if (closed.get()) {
                // Rows that were cut short must not pass for complete ones.
                throw new QueryException(SqlState.CANCELLED, "The result was closed before its end.");
            }
            batch = batches.get();
            finished = batch == null;
            return batch;
        } finally {
            if (batch == null) {
                close();
            }
        }
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            release.run();
        }
    }

    Rows describedBy(Heading given, Supplier<List<String>> told) {
        return new Rows(given, zone, told, this::next, this::close);
    }

    /** Rows that are described as these are. */
    Rows from(Supplier<@Nullable Batch> source, Runnable releaseSource) {
        return new Rows(heading, zone, warnings, source, releaseSource);
    }

    /** The same rows, which when closed also run the action. */
    Rows thenRelease(Runnable action) {
        return from(this::next, () -> {
            try {
                close();
            } finally {
                action.run();
            }
        });
    }

    /** The same rows, which tell the entry how many are read and how they end. A reader may stop when it has enough. */
    Rows reportingTo(HistoryEntry entry) {
        Supplier<@Nullable Batch> counted = () -> {
            try {
                Batch batch = next();
                entry.addRows(batch == null ? 0 : batch.size());
                return batch;
            } catch (RuntimeException | Error failure) {
                entry.fail(failure);
                throw failure;
            }
        };
        return from(counted, () -> {
            entry.finish();
            close();
        });
    }

    private static Batch batchOf(
            List<Field> fields,
            List<? extends List<? extends @Nullable Object>> rows,
            BiFunction<Type, Object, Object> boxing) {
        Vector[] columns = new Vector[fields.size()];
        for (int column = 0; column < columns.length; column++) {
            Type type = fields.get(column).type();
            FlatVector vector = FlatVector.of(type);
            vector.reset(rows.size());
            for (int row = 0; row < rows.size(); row++) {
                Object value = rows.get(row).get(column);
                vector.set(row, value == null ? null : boxing.apply(type, value));
            }
            columns[column] = vector;
        }
        return new Batch(rows.size(), columns);
    }
}
