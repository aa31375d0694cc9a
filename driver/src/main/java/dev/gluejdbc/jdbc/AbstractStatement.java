package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.grammar.Lexeme;
import dev.gluejdbc.jdbc.metadata.Listing;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;

/** A statement's options, and the overloads that add nothing to the plain form. No table generates keys. */
public abstract class AbstractStatement extends SelfWrapper implements Statement {
    private volatile long maxRows;
    private volatile int timeoutSeconds;
    private volatile int fetchSize;
    private volatile int maxFieldSize;
    private volatile boolean processesEscapes = true;
    private volatile boolean poolable;
    private volatile boolean closeOnCompletion;

    abstract void requireOpen() throws SQLException;

    public static int saturate(long count) {
        return (int) Math.min(count, Integer.MAX_VALUE);
    }

    @Override
    public final long getLargeMaxRows() throws SQLException {
        requireOpen();
        return maxRows;
    }

    @Override
    public final void setLargeMaxRows(long rows) throws SQLException {
        requireOpen();
        Failures.requireNotNegative("maximum number of rows", rows);
        maxRows = rows;
    }

    @Override
    public final int getMaxRows() throws SQLException {
        return saturate(getLargeMaxRows());
    }

    @Override
    public final void setMaxRows(int rows) throws SQLException {
        setLargeMaxRows(rows);
    }

    @Override
    public final int getQueryTimeout() throws SQLException {
        requireOpen();
        return timeoutSeconds;
    }

    @Override
    public final void setQueryTimeout(int seconds) throws SQLException {
        requireOpen();
        Failures.requireNotNegative("query timeout", seconds);
        timeoutSeconds = seconds;
    }

    @Override
    public final int getFetchSize() throws SQLException {
        requireOpen();
        return fetchSize;
    }

    /** A hint that is only remembered: results are streamed whatever it is. */
    @Override
    public final void setFetchSize(int rows) throws SQLException {
        requireOpen();
        Failures.requireNotNegative("fetch size", rows);
        fetchSize = rows;
    }

    @Override
    public final boolean isPoolable() throws SQLException {
        requireOpen();
        return poolable;
    }

    @Override
    public final void setPoolable(boolean enabled) throws SQLException {
        requireOpen();
        poolable = enabled;
    }

    @Override
    public final boolean isCloseOnCompletion() throws SQLException {
        requireOpen();
        return closeOnCompletion;
    }

    final boolean closesOnCompletion() {
        return closeOnCompletion;
    }

    @Override
    public final void closeOnCompletion() throws SQLException {
        requireOpen();
        closeOnCompletion = true;
    }

    @Override
    public final int getMaxFieldSize() throws SQLException {
        requireOpen();
        return maxFieldSize;
    }

    @Override
    public final void setMaxFieldSize(int bytes) throws SQLException {
        requireOpen();
        Failures.requireNotNegative("maximum size of a field", bytes);
        maxFieldSize = bytes;
    }

    @Override
    public final void setEscapeProcessing(boolean enabled) throws SQLException {
        requireOpen();
        processesEscapes = enabled;
    }

    final boolean processesEscapes() {
        return processesEscapes;
    }

    /** Does nothing, as JDBC asks of a database that has no positioned updates. */
    @Override
    public final void setCursorName(String name) throws SQLException {
        requireOpen();
    }

    @Override
    public final int getFetchDirection() throws SQLException {
        requireOpen();
        return ResultSet.FETCH_FORWARD;
    }

    /** A hint that changes nothing. */
    @Override
    public final void setFetchDirection(int direction) throws SQLException {
        requireOpen();
        if (direction != ResultSet.FETCH_FORWARD
                && direction != ResultSet.FETCH_REVERSE
                && direction != ResultSet.FETCH_UNKNOWN) {
            throw SqlState.INVALID_ARGUMENT.toJdbc(direction + " is no fetch direction. Use a constant of ResultSet.");
        }
    }

    @Override
    public final int getResultSetType() throws SQLException {
        requireOpen();
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public final int getResultSetConcurrency() throws SQLException {
        requireOpen();
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public final int getResultSetHoldability() throws SQLException {
        requireOpen();
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public final ResultSet getGeneratedKeys() throws SQLException {
        requireOpen();
        return new Listing("GENERATED_KEY").toResultSet();
    }

    @Override
    public final boolean isSimpleIdentifier(String name) throws SQLException {
        return Lexeme.isPlainName(Failures.requireGiven("name", name));
    }

    /** A name that is in quotes already stays as it is. */
    @Override
    public final String enquoteIdentifier(String name, boolean always) throws SQLException {
        if (Failures.requireGiven("name", name).isEmpty()) {
            throw SqlState.INVALID_NAME.toJdbc("A name cannot be empty.");
        }
        boolean isQuoted = name.matches("\"(?:[^\"]|\"\")++\"");
        return isQuoted || (!always && isSimpleIdentifier(name)) ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    @Override
    public final int getUpdateCount() throws SQLException {
        return saturate(getLargeUpdateCount());
    }

    @Override
    public final boolean getMoreResults() throws SQLException {
        return getMoreResults(CLOSE_CURRENT_RESULT);
    }

    @Override
    public final int[] executeBatch() throws SQLException {
        return Arrays.stream(executeLargeBatch())
                .mapToInt(AbstractStatement::saturate)
                .toArray();
    }

    @Override
    public final int executeUpdate(String sql) throws SQLException {
        return saturate(executeLargeUpdate(sql));
    }

    @Override
    public final boolean execute(String sql, int generatedKeys) throws SQLException {

        return execute(sql);
    }

    @Override
    public final boolean execute(String sql, int[] keyColumns) throws SQLException {
        return execute(sql);
    }

    @Override
    public final boolean execute(String sql, String[] keyColumns) throws SQLException {
        return execute(sql);
    }

    @Override
    public final int executeUpdate(String sql, int generatedKeys) throws SQLException {

        return executeUpdate(sql);
    }

    @Override
    public final int executeUpdate(String sql, int[] keyColumns) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public final int executeUpdate(String sql, String[] keyColumns) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public final long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {

        return executeLargeUpdate(sql);
    }

    @Override
    public final long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public final long executeLargeUpdate(String sql, String[] keyColumns) throws SQLException {
        return executeLargeUpdate(sql);
    }
}
