package dev.gluejdbc.jdbc;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;

/** Refuses every parameter of a prepared statement. */
abstract class ParameterlessStatement extends GlueStatement implements PreparedStatement {
    ParameterlessStatement(GlueConnection connection) {
        super(connection);
    }

    @Override
    public final ParameterMetaData getParameterMetaData() throws SQLException {
        return new NoParameters();
    }

    @Override
    public final void clearParameters() throws SQLException {
        requireOpen();
    }

    @Override
    public final void setArray(int index, Array value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setAsciiStream(int index, InputStream value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setAsciiStream(int index, InputStream value, int length) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setAsciiStream(int index, InputStream value, long length) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setBigDecimal(int index, BigDecimal value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setBinaryStream(int index, InputStream value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setBinaryStream(int index, InputStream value, int length) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setBinaryStream(int index, InputStream value, long length) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setBlob(int index, InputStream value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setBlob(int index, Blob value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setBlob(int index, InputStream value, long length) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setBoolean(int index, boolean value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setByte(int index, byte value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setBytes(int index, byte[] value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setCharacterStream(int index, Reader value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setCharacterStream(int index, Reader value, int length) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setCharacterStream(int index, Reader value, long length) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setClob(int index, Reader value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setClob(int index, Clob value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setClob(int index, Reader value, long length) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setDate(int index, Date value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setDate(int index, Date value, Calendar calendar) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setDouble(int index, double value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setFloat(int index, float value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setInt(int index, int value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setLong(int index, long value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setNCharacterStream(int index, Reader value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setNCharacterStream(int index, Reader value, long length) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setNClob(int index, Reader value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setNClob(int index, NClob value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setNClob(int index, Reader value, long length) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setNString(int index, String value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setNull(int index, int type) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setNull(int index, int type, String typeName) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setObject(int index, Object value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setObject(int index, Object value, int type) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setObject(int index, Object value, int type, int scale) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setRef(int index, Ref value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setRowId(int index, RowId value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setSQLXML(int index, SQLXML value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setShort(int index, short value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setString(int index, String value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setTime(int index, Time value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setTime(int index, Time value, Calendar calendar) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setTimestamp(int index, Timestamp value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setTimestamp(int index, Timestamp value, Calendar calendar) throws SQLException {
        throw NoParameters.refusal();
    }

    @Override
    public final void setURL(int index, URL value) throws SQLException {
        throw NoParameters.refusal();
    }

    @Deprecated
    @Override
    public final void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
        throw NoParameters.refusal();
    }
}
