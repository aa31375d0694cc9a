package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.SqlState;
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
import java.sql.Statement;
import java.sql.Struct;
import java.util.HashMap;
import java.util.Map;

/** The overloads of a connection that add nothing to the plain form, and the features that a lake lacks. */
abstract class AbstractConnection extends SelfWrapper implements Connection {
    @Override
    public final Statement createStatement(int type, int concurrency) throws SQLException {
        requireStreaming(type, concurrency);
        return createStatement();
    }

    @Override
    public final Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        return createStatement(type, concurrency);
    }

    @Override
    public final PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        requireStreaming(type, concurrency);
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
    public final String nativeSQL(String sql) {
        return sql;
    }

    @Override
    public final int getHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    /** Has no effect, since a commit has none. */
    @Override
    public final void setHoldability(int holdability) {}

    @Override
    public final Map<String, Class<?>> getTypeMap() {
        return new HashMap<>();
    }

    @Override
    public final void setTypeMap(Map<String, Class<?>> types) throws SQLException {
        if (!types.isEmpty()) {
            throw Failures.unsupported("Type maps");
        }
    }

    @Override
    public final CallableStatement prepareCall(String sql) throws SQLException {
        throw Failures.unsupported("Stored procedures");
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
    public final Clob createClob() throws SQLException {
        throw Failures.unsupported("CLOB parameters");
    }

    @Override
    public final Blob createBlob() throws SQLException {
        throw Failures.unsupported("BLOB parameters");
    }

    @Override
    public final NClob createNClob() throws SQLException {
        throw Failures.unsupported("NCLOB parameters");
    }

    @Override
    public final SQLXML createSQLXML() throws SQLException {
        throw Failures.unsupported("XML values");
    }

    @Override
    public final Array createArrayOf(String typeName, Object[] elements) throws SQLException {
        throw Failures.unsupported("Arrays");
    }

    @Override
    public final Struct createStruct(String typeName, Object[] attributes) throws SQLException {
        throw Failures.unsupported("Structs");
    }

    private static void requireStreaming(int type, int concurrency) throws SQLException {
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            throw SqlState.NOT_SUPPORTED.toJdbc(
                    "Results are streamed. Ask for TYPE_FORWARD_ONLY and CONCUR_READ_ONLY.");
        }
    }
}
