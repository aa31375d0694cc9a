package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.jdbc.connect.ConnectionProperties;
import dev.gluejdbc.jdbc.metadata.GlueDatabaseMetaData;
import dev.gluejdbc.jdbc.value.JavaParameters;
import dev.gluejdbc.jdbc.value.NestedTypes;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.session.Session;
import java.lang.ref.Reference;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A connection. Glue has no transactions, yet tools turn auto-commit off and choose an isolation level regardless, so
 * those calls are accepted and change nothing: each statement takes effect when it ends.
 */
public final class GlueConnection extends AbstractConnection {
    private final Session session;
    private final String url;
    private final NestedTypes nestedTypes;
    private final boolean alwaysReadOnly;
    private final Runnable close;

    private final Warnings warnings = new Warnings();
    private final Properties clientInfo = new Properties();
    private volatile boolean autoCommit = true;
    private volatile long changesAtLastCommit;
    private volatile int networkTimeout;

    public GlueConnection(Session session, String url, ConnectionProperties properties, Runnable stopLogging) {
        this.session = session;
        this.url = url;
        this.nestedTypes = properties.nestedTypes();
        this.alwaysReadOnly = properties.readOnly();
        this.close = session.closeWith(this, () -> {
            session.close();
            stopLogging.run();
        });
        session.setReadOnly(alwaysReadOnly);
        properties.warnings().forEach(warnings::add);
    }

    @Override
    public Statement createStatement() throws SQLException {
        requireOpen();
        return new GlueStatement(this);
    }

    @Override
    public PreparedStatement prepareStatement(String sql) throws SQLException {
        return new GluePreparedStatement(this, new Run(this, new Cancellation(), 0).parse(sql, /* hasEscapes= */ true));
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        requireOpen();
        return new GlueDatabaseMetaData(this, url);
    }

    @Override
    public String getCatalog() throws SQLException {
        return session().currentSchema().catalog();
    }

    @Override
    public void setCatalog(@Nullable String catalog) throws SQLException {
        // Pools set the catalog that they found, which must not reset the schema.
        if (catalog != null && !catalog.equalsIgnoreCase(getCatalog())) {
            request(() -> {
                session.useCatalog(catalog);
                return catalog;
            });
        }
    }

    @Override
    public String getSchema() throws SQLException {
        return session().currentSchema().schema();
    }

    @Override
    public void setSchema(@Nullable String schema) throws SQLException {
        if (schema != null && !schema.equals(getSchema())) {
            request(() -> {
                session.useSchema(schema);
                return schema;
            });
        }
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        return session().isReadOnly();
    }

    /** Pools set their own default on each connection, which must not lift the property {@code read_only}. */
    @Override
    public void setReadOnly(boolean readOnly) throws SQLException {
        requireOpen();
        Failures.run(() -> session.setReadOnly(readOnly || alwaysReadOnly));
    }

    @Override
    public boolean getAutoCommit() throws SQLException {
        requireOpen();
        return autoCommit;
    }

    @Override
    public void setAutoCommit(boolean enabled) throws SQLException {
        if (enabled != getAutoCommit()) {
            commit();
            autoCommit = enabled;
        }
    }

    @Override
    public void commit() throws SQLException {
        Session session = session();
        Failures.call(() -> session.endTransaction(true));
        changesAtLastCommit = session.changes();
    }

    @Override
    public void rollback() throws SQLException {
        Session session = session();
        if (!Failures.call(() -> session.endTransaction(false)) && session.changes() != changesAtLastCommit) {
            warnings.add("Nothing was undone: there are no transactions, and each statement took effect as it ended.");
        }
        commit();
    }

    @Override
    public int getTransactionIsolation() throws SQLException {
        requireOpen();
        return TRANSACTION_NONE;
    }

    @Override
    public void setTransactionIsolation(int level) throws SQLException {
        requireOpen();
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        requireOpen();
        return warnings.first();
    }

    @Override
    public void clearWarnings() throws SQLException {
        requireOpen();
        warnings.clear();
    }

    @Override
    public @Nullable String getClientInfo(String name) throws SQLException {
        requireOpen();
        return clientInfo.getProperty(Failures.requireGiven("name", name));
    }

    @Override
    public Properties getClientInfo() throws SQLException {
        requireOpen();
        return (Properties) clientInfo.clone();
    }

    @Override
    public void setClientInfo(String name, @Nullable String value) throws SQLClientInfoException {
        clientInfo.compute(requireForClientInfo("name", name), (key, old) -> value);
    }

    @Override
    public void setClientInfo(Properties properties) throws SQLClientInfoException {
        Set<String> names =
                requireForClientInfo("set of properties", properties).stringPropertyNames();
        clientInfo.clear();
        names.forEach(name -> clientInfo.setProperty(name, properties.getProperty(name)));
    }

    /** A pool's next borrower must not find itself inside a BEGIN. */
    @Override
    public void endRequest() throws SQLException {
        Failures.call(() -> session.endTransaction(false));
    }

    @Override
    public int getNetworkTimeout() throws SQLException {
        requireOpen();
        return networkTimeout;
    }

    /** Only remembered, for pools that restore it: there is no socket of this connection's own to time. */
    @Override
    public void setNetworkTimeout(Executor executor, int milliseconds) throws SQLException {
        requireOpen();
        Failures.requireNotNegative("network timeout", milliseconds);
        networkTimeout = milliseconds;
    }

    /** Asks nobody: tools call this often, and requests to AWS do not depend on one another. */
    @Override
    public boolean isValid(int timeoutSeconds) throws SQLException {
        Failures.requireNotNegative("timeout", timeoutSeconds);
        return !isClosed();
    }

    @Override
    public boolean isClosed() {
        return session.isClosed();
    }

    @Override
    public void abort(Executor executor) {
        close();
    }

    /** Does not wait. Statements ask whether this has happened, so those that a caller forgets are not kept alive. */
    @Override
    public void close() {
        // Another thread may be in the middle of the action, and the connection must be closed when this returns.
        session.close();
        close.run();
    }

    /** Waits for the engine. */
    public <T extends @Nullable Object> T request(Supplier<T> work) throws SQLException {
        try {
            return Failures.<T>call(work);
        } finally {
            // A caller that has kept no reference still gets its answer.
            Reference.reachabilityFence(this);
        }
    }

    public NestedTypes nestedTypes() {
        return nestedTypes;
    }

    @Override
    public void warn(String message) {
        warnings.add(message);
    }

    @Override
    JavaParameters javaParameters() throws SQLException {
        return new JavaParameters(session().zone(), nestedTypes);
    }

    @Override
    public Session session() throws SQLException {
        requireOpen();
        return session;
    }

    @Override
    void requireOpen() throws SQLException {
        if (isClosed()) {
            throw SqlState.CONNECTION_CLOSED.toJdbc("The connection is closed.");
        }
    }

    private <T> T requireForClientInfo(String what, @Nullable T argument) throws SQLClientInfoException {
        try {
            requireOpen();
            return Failures.requireGiven(what, argument);
        } catch (SQLException failure) {
            throw new SQLClientInfoException(failure.getMessage(), failure.getSQLState(), Map.of(), failure);
        }
    }
}
