package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.SqlState;
import java.sql.SQLException;

/** Refuses every move but {@code next}. */
abstract class ForwardOnlyResultSet extends ReadOnlyResultSet {
    @Override
    public final int getType() throws SQLException {
        requireOpen();
        return TYPE_FORWARD_ONLY;
    }

    @Override
    public final int getFetchDirection() throws SQLException {
        requireOpen();
        return FETCH_FORWARD;
    }

    @Override
    public final void setFetchDirection(int direction) throws SQLException {
        requireOpen();
        if (direction != FETCH_FORWARD) {
            throw forwardOnly();
        }
    }

    @Override
    public final String getCursorName() throws SQLException {
        throw Failures.unsupported("Named cursors");
    }

    @Override
    public final boolean absolute(int row) throws SQLException {
        throw forwardOnly();
    }

    @Override
    public final boolean relative(int rows) throws SQLException {
        throw forwardOnly();
    }

    @Override
    public final boolean first() throws SQLException {
        throw forwardOnly();
    }

    @Override
    public final boolean last() throws SQLException {
        throw forwardOnly();
    }

    @Override
    public final boolean previous() throws SQLException {
        throw forwardOnly();
    }

    @Override
    public final void beforeFirst() throws SQLException {
        throw forwardOnly();
    }

    @Override
    public final void afterLast() throws SQLException {
        throw forwardOnly();
    }

    static SQLException forwardOnly() {
        return SqlState.NOT_SUPPORTED.toJdbc("Results are streamed and move only forward. Read them with next().");
    }
}
