package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.jdbc.value.GlueBlob;
import dev.gluejdbc.jdbc.value.GlueClob;
import dev.gluejdbc.jdbc.value.JavaParameters;
import dev.gluejdbc.session.Session;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.ShardingKey;
import java.sql.Statement;
import java.sql.Struct;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The overloads of a connection that add nothing to the plain form, and the features that a lake lacks. */
abstract class AbstractConnection extends SelfWrapper implements Connection {
    abstract void requireOpen() throws SQLException;

    abstract void warn(String message);

    abstract Session session() throws SQLException;

    abstract JavaParameters javaParameters() throws SQLException;

    @Override
    public final Statement createStatement(int type, int concurrency) throws SQLException {
        warnUnlessStreaming(type, concurrency);
        return createStatement();
    }

    @Override
    public final Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        return createStatement(type, concurrency);
    }

    @Override
    public final PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        warnUnlessStreaming(type, concurrency);
        return prepareStatement(sql);
    }

    @Override
    public final PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        return prepareStatement(sql, type, concurrency);
    }

    @Override
    public final PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
        return prepareStatement(sql);
    }

    @Override
    public final PreparedStatement prepareStatement(String sql, int[] keyColumns) throws SQLException {
        return prepareStatement(sql);
    }

    @Override
    public final PreparedStatement prepareStatement(String sql, String[] keyColumns) throws SQLException {
        return prepareStatement(sql);
    }

    @Override
    public final String nativeSQL(@Nullable String sql) throws SQLException {
        Session session = session();
        String given = Failures.requireGiven("SQL", sql);
        return Failures.call(() -> session.translateEscapes(given));
    }

    @Override
    public final int getHoldability() throws SQLException {
        requireOpen();
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    /** Has no effect, since a commit has none. */
    @Override
    public final void setHoldability(int holdability) throws SQLException {
        requireOpen();
    }

    @Override
    public final Map<String, Class<?>> getTypeMap() throws SQLException {
        requireOpen();
        return new HashMap<>();
    }

    @Override
    public final void setTypeMap(Map<String, Class<?>> types) throws SQLException {
        requireOpen();
        if (!Failures.requireGiven("type map", types).isEmpty()) {
            throw Failures.unsupported("Type maps");
        }
    }

    @Override
    public final CallableStatement prepareCall(String sql) throws SQLException {
        throw SqlState.NOT_SUPPORTED.toJdbc(
                "No procedure has OUT parameters, so prepareCall is not supported. Run CALL with prepareStatement.");
    }

    @Override
    public final CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
        return prepareCall(sql);
    }

    @Override
    public final CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        return prepareCall(sql);
    }

    @Override
    public final Savepoint setSavepoint() throws SQLException {
        throw Failures.unsupported("Savepoints");
    }

    @Override
    public final Savepoint setSavepoint(String name) throws SQLException {
        throw Failures.unsupported("Savepoints");
    }

    @Override
    public final void rollback(Savepoint savepoint) throws SQLException {
        throw Failures.unsupported("Savepoints");
    }

    @Override
    public final void releaseSavepoint(Savepoint savepoint) throws SQLException {
        throw Failures.unsupported("Savepoints");
    }

    @Override
    public final void setShardingKey(ShardingKey key) throws SQLException {
        throw Failures.unsupported("Sharding keys");
    }

    @Override
    public final void setShardingKey(ShardingKey key, ShardingKey superKey) throws SQLException {
        throw Failures.unsupported("Sharding keys");
    }

    @Override
    public final boolean setShardingKeyIfValid(ShardingKey key, int timeout) throws SQLException {
        throw Failures.unsupported("Sharding keys");
    }

    @Override
    public final boolean setShardingKeyIfValid(ShardingKey key, ShardingKey superKey, int timeout) throws SQLException {
        throw Failures.unsupported("Sharding keys");
    }

    @Override
    public final Clob createClob() throws SQLException {
        return createNClob();
    }

    @Override
    public final Blob createBlob() throws SQLException {
        requireOpen();
        return new GlueBlob(new byte[0]);
    }

    @Override
    public final NClob createNClob() throws SQLException {
        requireOpen();
        return new GlueClob("");
    }

    @Override
    public final SQLXML createSQLXML() throws SQLException {
        throw Failures.unsupported("XML values");
    }

    @Override
    public final Array createArrayOf(String typeName, Object[] elements) throws SQLException {
        JavaParameters parameters = javaParameters();
        requireGiven(typeName, elements);
        return Failures.call(() -> parameters.array(typeName, elements));
    }

    @Override
    public final Struct createStruct(String typeName, Object[] attributes) throws SQLException {
        JavaParameters parameters = javaParameters();
        requireGiven(typeName, attributes);
        return Failures.call(() -> parameters.struct(typeName, attributes));
    }

    private static void requireGiven(@Nullable String typeName, Object @Nullable [] parts) throws SQLException {
        if (typeName == null || parts == null) {
            throw SqlState.INVALID_ARGUMENT.toJdbc(
                    "The type name and the values cannot be null. For a NULL, use setNull.");
        }
    }

    /** JDBC asks for a warning here and not a failure, and many tools ask for more than they go on to use. */
    private void warnUnlessStreaming(int type, int concurrency) {
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            warn("Results are streamed, so the statement is TYPE_FORWARD_ONLY and CONCUR_READ_ONLY.");
        }
    }
}
