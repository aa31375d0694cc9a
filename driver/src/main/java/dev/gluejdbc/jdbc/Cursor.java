package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.session.Heading;
import dev.gluejdbc.session.Rows;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import java.lang.ref.Reference;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A position in a stream of rows. It fetches the first batch at once, so that a query fails in {@code execute}. */
final class Cursor implements AutoCloseable {
    private final Rows rows;
    /** Null for rows that are simply there, and belong to no statement. */
    private final @Nullable Run run;

    private final Runnable closeRows;
    private final Presentation presentation;
    private final Type[] types;
    private final FlatVector[] vectors;
    private @Nullable SQLException failure;

    /** The batch after the current one, if {@link #isLast} has had to look. */
    private @Nullable Batch ahead;

    private int batchSize;
    private int row = -1;
    private long rowNumber;
    private volatile boolean closed;

    Cursor(Rows rows, Presentation presentation, Optional<Run> origin) throws SQLException {
        this.rows = rows;
        this.run = origin.orElse(null);
        this.closeRows = run == null ? rows::close : run.closeWith(this, rows::close);
        this.presentation = presentation;
        this.types = heading().fields().stream().map(Field::type).toArray(Type[]::new);
        this.vectors = new FlatVector[types.length];
        fetch();
    }

    Heading heading() {
        return presentation.heading();
    }

    List<String> warnings() {
        return rows.warnings();
    }

    ZoneId zone() {
        return rows.zone();
    }

    boolean next() throws SQLException {
        requireOpen();
        requireNoFailure();
        // A slow reader would otherwise go on to the end of its batch.
        if (batchSize > 0 && run != null && run.isCancelled()) {
            throw fail(run.reason());
        }
        if (batchSize > 0 && ++row == batchSize) {
            fetch();
            row = 0;
        }
        if (batchSize == 0) {
            return false;
        }
        rowNumber++;
        return true;
    }

    /** From 1, or 0 if there is no current row. */
    long rowNumber() {
        return batchSize == 0 ? 0 : rowNumber;
    }

    boolean isBeforeFirst() {
        return rowNumber == 0 && batchSize > 0;
    }

    boolean isAfterLast() {
        return rowNumber > 0 && batchSize == 0;
    }

    boolean isLast() throws SQLException {
        if (row < 0 || row != batchSize - 1) {
            return false;
        }
        if (ahead == null) {
            ahead = nextBatch();
        }
        return ahead == null;
    }

    /** The current row's index in each {@link #vector}. */
    int row() {
        return row;
    }

    /** The values of a column, counted from 1. */
    FlatVector vector(int column) throws SQLException {
        requireOpen();
        GlueResultSetMetaData.requireColumn(column, vectors.length);
        if (row < 0 || batchSize == 0) {
            throw SqlState.INVALID_CURSOR_STATE.toJdbc("There is no current row. Read only after next() gave true.");
        }
        return vectors[column - 1];
    }

    Type type(int column) {
        return types[column - 1];
    }

    boolean isClosed() {
        return closed || (run != null && run.isConnectionClosed());
    }

    void requireOpen() throws SQLException {
        if (isClosed()) {
            throw SqlState.INVALID_CURSOR_STATE.toJdbc("The result set is closed.");
        }
    }

    @Override
    public void close() {
        closed = true;
        closeRows.run();
    }

    private void fetch() throws SQLException {
        batchSize = 0;
        Batch batch = ahead == null ? nextBatch() : ahead;
        ahead = null;
        if (batch != null) {
            try {
                Failures.run(() -> Arrays.setAll(vectors, column -> presentation.column(batch, column)));
            } catch (SQLException failed) {
                throw fail(failed);
            }
            batchSize = batch.size();
        }
    }

    private @Nullable Batch nextBatch() throws SQLException {
        requireNoFailure();
        try {
            return run == null ? Failures.<@Nullable Batch>call(rows::next) : run.<@Nullable Batch>await(rows::next);
        } catch (SQLException failed) {
            throw fail(failed);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    private SQLException fail(SQLException failed) {
        failure = failed;
        closeRows.run();
        return failed;
    }

    /** A caller that tries again must not take a failed query for a finished one. */
    private void requireNoFailure() throws SQLException {
        if (failure != null) {
            throw failure;
        }
    }
}
