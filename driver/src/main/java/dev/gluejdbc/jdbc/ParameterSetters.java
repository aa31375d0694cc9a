package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.ParameterValue;
import dev.gluejdbc.jdbc.value.JavaParameters;
import dev.gluejdbc.jdbc.value.Streams;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Calendar;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The many setters of a prepared statement, in terms of one. */
abstract class ParameterSetters extends GlueStatement implements PreparedStatement {
    ParameterSetters(GlueConnection connection) {
        super(connection);
    }

    abstract void set(int index, Function<JavaParameters, ParameterValue> conversion) throws SQLException;

    @Override
    public final void setObject(int index, @Nullable Object value) throws SQLException {
        set(index, parameters -> parameters.of(value));
    }

    @Override
    public final void setObject(int index, @Nullable Object value, int code) throws SQLException {
        set(index, parameters -> parameters.as(value, code, OptionalInt.empty()));
    }

    @Override
    public final void setObject(int index, @Nullable Object value, int code, int scale) throws SQLException {
        set(index, parameters -> parameters.as(value, code, OptionalInt.of(scale)));
    }

    @Override
    public final void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
        setObject(index, value, codeOf(type));
    }

    @Override
    public final void setObject(int index, @Nullable Object value, SQLType type, int scale) throws SQLException {
        setObject(index, value, codeOf(type), scale);
    }

    /** A NULL fits every place, whereas the type that a tool names is often not the column's. */
    @Override
    public final void setNull(int index, int code) throws SQLException {
        setObject(index, null);
    }

    @Override
    public final void setNull(int index, int code, @Nullable String typeName) throws SQLException {
        setObject(index, null);
    }

    @Override
    public final void setBoolean(int index, boolean value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setByte(int index, byte value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setShort(int index, short value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setInt(int index, int value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setLong(int index, long value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setFloat(int index, float value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setDouble(int index, double value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setString(int index, @Nullable String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setNString(int index, @Nullable String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setURL(int index, @Nullable URL value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setArray(int index, @Nullable Array value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setBlob(int index, @Nullable Blob value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setClob(int index, @Nullable Clob value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setNClob(int index, @Nullable NClob value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setDate(int index, @Nullable Date value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setTime(int index, @Nullable Time value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setBytes(int index, byte @Nullable [] value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public final void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        set(index, parameters -> JavaParameters.ofClock(value, calendar));
    }

    @Override
    public final void setTime(int index, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        set(index, parameters -> JavaParameters.ofClock(value, calendar));
    }

    @Override
    public final void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar)
            throws SQLException {
        set(index, parameters -> JavaParameters.ofClock(value, calendar));
    }

    @Override
    public final void setBinaryStream(int index, @Nullable InputStream value, long length) throws SQLException {
        set(index, parameters -> parameters.of(value == null ? null : Streams.bytes(value, length)));
    }

    @Override
    public final void setAsciiStream(int index, @Nullable InputStream value, long length) throws SQLException {
        set(
                index,
                parameters -> parameters.of(
                        value == null ? null : new String(Streams.bytes(value, length), StandardCharsets.ISO_8859_1)));
    }

    @Override
    public final void setCharacterStream(int index, @Nullable Reader value, long length) throws SQLException {
        set(index, parameters -> parameters.of(value == null ? null : Streams.text(value, length)));
    }

    @Override
    public final void setBinaryStream(int index, @Nullable InputStream value, int length) throws SQLException {
        setBinaryStream(index, value, (long) length);
    }

    @Override
    public final void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
        setBinaryStream(index, value, Streams.ALL);
    }

    @Override
    public final void setAsciiStream(int index, @Nullable InputStream value, int length) throws SQLException {
        setAsciiStream(index, value, (long) length);
    }

    @Override
    public final void setAsciiStream(int index, @Nullable InputStream value) throws SQLException {
        setAsciiStream(index, value, Streams.ALL);
    }

    @Override
    public final void setCharacterStream(int index, @Nullable Reader value, int length) throws SQLException {
        setCharacterStream(index, value, (long) length);
    }

    @Override
    public final void setCharacterStream(int index, @Nullable Reader value) throws SQLException {
        setCharacterStream(index, value, Streams.ALL);
    }

    @Override
    public final void setBlob(int index, @Nullable InputStream value, long length) throws SQLException {
        setBinaryStream(index, value, length);
    }

    @Override
    public final void setBlob(int index, @Nullable InputStream value) throws SQLException {
        setBinaryStream(index, value);
    }

    @Override
    public final void setClob(int index, @Nullable Reader value, long length) throws SQLException {
        setCharacterStream(index, value, length);
    }

    @Override
    public final void setClob(int index, @Nullable Reader value) throws SQLException {
        setCharacterStream(index, value);
    }

    @Override
    public final void setNClob(int index, @Nullable Reader value, long length) throws SQLException {
        setCharacterStream(index, value, length);
    }

    @Override
    public final void setNClob(int index, @Nullable Reader value) throws SQLException {
        setCharacterStream(index, value);
    }

    @Override
    public final void setNCharacterStream(int index, @Nullable Reader value, long length) throws SQLException {
        setCharacterStream(index, value, length);
    }

    @Override
    public final void setNCharacterStream(int index, @Nullable Reader value) throws SQLException {
        setCharacterStream(index, value);
    }

    @Override
    public final void setSQLXML(int index, @Nullable SQLXML value) throws SQLException {
        setString(index, value == null ? null : value.getString());
    }

    @Deprecated
    @Override
    public final void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
        throw SqlState.NOT_SUPPORTED.toJdbc("setUnicodeStream is not supported. Use setCharacterStream.");
    }

    @Override
    public final void setRef(int index, Ref value) throws SQLException {
        throw Failures.unsupported("References");
    }

    @Override
    public final void setRowId(int index, RowId value) throws SQLException {
        throw Failures.unsupported("Row ids");
    }

    private static int codeOf(SQLType type) {
        return type instanceof JDBCType known ? known.getVendorTypeNumber() : Types.OTHER;
    }
}
