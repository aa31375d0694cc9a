package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.error.Suggestions;
import dev.gluejdbc.jdbc.value.Cell;
import dev.gluejdbc.jdbc.value.NestedTypes;
import dev.gluejdbc.session.Rows;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.DoubleVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.ResultSetMetaData;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Rows as they are computed. A getter of the column's own type reads the vector; others convert a {@link Cell}. */
public final class GlueResultSet extends LabelledResultSet {
    private final @Nullable GlueStatement statement;
    private final Cursor cursor;
    private final Map<String, Integer> columnsByLabel = new HashMap<>();
    private final Map<String, Integer> columnsByAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Warnings warnings = new Warnings();
    private boolean wasNull;
    private int fetchSize;

    GlueResultSet(@Nullable GlueStatement statement, Cursor cursor) {
        this.statement = statement;
        this.cursor = cursor;
        warnings.follow(cursor::warnings);
    }

    /** A result of {@link DatabaseMetaData} or of an array, which has no statement. */
    public static GlueResultSet detached(Rows rows) throws SQLException {
        return new GlueResultSet(
                null, new Cursor(rows, new Presentation(rows, NestedTypes.OBJECTS, 0), Optional.empty()));
    }

    @Override
    public boolean next() throws SQLException {
        return cursor.next();
    }

    @Override
    public boolean wasNull() throws SQLException {
        requireOpen();
        return wasNull;
    }

    @Override
    public int findColumn(String label) throws SQLException {
        requireOpen();
        Integer known = columnsByLabel.get(label);
        if (known != null) {
            return known;
        }
        List<Field> fields = cursor.heading().fields();
        if (columnsByAnyCase.isEmpty()) {
            for (int column = 1; column <= fields.size(); column++) {
                columnsByAnyCase.putIfAbsent(fields.get(column - 1).name(), column);
            }
        }
        Integer column = label == null ? null : columnsByAnyCase.get(label);
        if (column != null) {
            columnsByLabel.put(label, column);
            return column;
        }
        List<String> labels = fields.stream().map(Field::name).toList();
        throw SqlState.UNDEFINED_COLUMN.toJdbc("The result has no column \"%s\".%s"
                .formatted(label, Suggestions.didYouMean(String.valueOf(label), labels)));
    }

    @Override
    public @Nullable String getString(int column) throws SQLException {
        FlatVector vector = read(column);
        if (!wasNull && vector instanceof BytesVector text && cursor.type(column) == SimpleType.VARCHAR) {
            int row = cursor.row();
            return new String(text.data(), text.starts()[row], text.lengths()[row], StandardCharsets.UTF_8);
        }
        return convert(column, Cell::asString);
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        return Objects.requireNonNullElse(convert(column, Cell::asBoolean), false);
    }

    @Override
    public byte getByte(int column) throws SQLException {
        return (byte) integer(column, Byte.MAX_VALUE);
    }

    @Override
    public short getShort(int column) throws SQLException {
        return (short) integer(column, Short.MAX_VALUE);
    }

    @Override
    public int getInt(int column) throws SQLException {
        return (int) integer(column, Integer.MAX_VALUE);
    }

    @Override
    public long getLong(int column) throws SQLException {
        return integer(column, Long.MAX_VALUE);
    }

    @Override
    public float getFloat(int column) throws SQLException {
        return Objects.requireNonNullElse(convert(column, Cell::asFloat), 0f);
    }

    @Override
    public double getDouble(int column) throws SQLException {
        if (read(column) instanceof DoubleVector numbers && !wasNull) {
            return numbers.values()[cursor.row()];
        }
        return Objects.requireNonNullElse(convert(column, Cell::asDouble), 0.0);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        if (read(column) instanceof LongVector numbers && !wasNull && cursor.type(column) instanceof DecimalType type) {
            return BigDecimal.valueOf(numbers.values()[cursor.row()], type.scale());
        }
        return convert(column, Cell::asBigDecimal);
    }

    @Deprecated
    @Override
    public @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
        return convert(column, cell -> cell.asBigDecimal().setScale(scale, RoundingMode.HALF_UP));
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
        return convert(column, Cell::asBytes);
    }

    @Override
    public @Nullable Date getDate(int column) throws SQLException {
        return getDate(column, null);
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
        return convert(column, cell -> cell.asDate(calendar));
    }

    @Override
    public @Nullable Time getTime(int column) throws SQLException {
        return getTime(column, null);
    }

    @Override
    public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
        return convert(column, cell -> cell.asTime(calendar));
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return getTimestamp(column, null);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar) throws SQLException {
        return convert(column, cell -> cell.asTimestamp(calendar));
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        FlatVector vector = read(column);
        Type type = cursor.type(column);
        if (wasNull || type == SimpleType.BIGINT || type == SimpleType.DOUBLE) {
            return vector.get(cursor.row());
        }
        if (type == SimpleType.INTEGER) {
            return getInt(column);
        }
        if (type instanceof DecimalType) {
            return getBigDecimal(column);
        }
        return type == SimpleType.VARCHAR ? getString(column) : convert(column, Cell::asObject);
    }

    @Override
    public @Nullable Object getObject(int column, Map<String, Class<?>> types) throws SQLException {
        return getObject(column);
    }

    @Override
    public <T> @Nullable T getObject(int column, @Nullable Class<T> type) throws SQLException {
        if (type == null) {
            throw SqlState.INVALID_ARGUMENT.toJdbc("The class to convert to is null.");
        }
        return convert(column, cell -> cell.as(type));
    }

    @Override
    public @Nullable String getNString(int column) throws SQLException {
        return getString(column);
    }

    @Override
    public @Nullable Reader getCharacterStream(int column) throws SQLException {
        return convert(column, cell -> new StringReader(cell.asString()));
    }

    @Override
    public @Nullable Reader getNCharacterStream(int column) throws SQLException {
        return getCharacterStream(column);
    }

    @Override
    public @Nullable InputStream getBinaryStream(int column) throws SQLException {
        return convert(column, cell -> new ByteArrayInputStream(cell.asBytes()));
    }

    @Override
    public @Nullable InputStream getAsciiStream(int column) throws SQLException {
        return convert(column, cell -> new ByteArrayInputStream(cell.asString().getBytes(StandardCharsets.US_ASCII)));
    }

    @Deprecated
    @Override
    public InputStream getUnicodeStream(int column) throws SQLException {
        throw Failures.unsupported("Unicode streams");
    }

    @Override
    public @Nullable Blob getBlob(int column) throws SQLException {
        return getObject(column, Blob.class);
    }

    @Override
    public @Nullable Clob getClob(int column) throws SQLException {
        return getObject(column, Clob.class);
    }

    @Override
    public @Nullable NClob getNClob(int column) throws SQLException {
        return getObject(column, NClob.class);
    }

    @Override
    public @Nullable Array getArray(int column) throws SQLException {
        return getObject(column, Array.class);
    }

    @Override
    public @Nullable Ref getRef(int column) throws SQLException {
        return getObject(column, Ref.class);
    }

    @Override
    public @Nullable RowId getRowId(int column) throws SQLException {
        return getObject(column, RowId.class);
    }

    @Override
    public @Nullable SQLXML getSQLXML(int column) throws SQLException {
        return getObject(column, SQLXML.class);
    }

    @Override
    public @Nullable URL getURL(int column) throws SQLException {
        return getObject(column, URL.class);
    }

    @Override
    public ResultSetMetaData getMetaData() throws SQLException {
        requireOpen();
        return new GlueResultSetMetaData(cursor.heading());
    }

    @Override
    public @Nullable Statement getStatement() throws SQLException {
        requireOpen();
        return statement;
    }

    @Override
    public int getRow() throws SQLException {
        requireOpen();
        return AbstractStatement.saturate(cursor.rowNumber());
    }

    @Override
    public boolean isBeforeFirst() throws SQLException {
        requireOpen();
        return cursor.isBeforeFirst();
    }

    @Override
    public boolean isFirst() throws SQLException {
        return getRow() == 1;
    }

    @Override
    public boolean isLast() throws SQLException {
        requireOpen();
        return cursor.isLast();
    }

    @Override
    public boolean isAfterLast() throws SQLException {
        requireOpen();
        return cursor.isAfterLast();
    }

    @Override
    public int getFetchSize() throws SQLException {
        requireOpen();
        return fetchSize;
    }

    @Override
    public void setFetchSize(int rows) throws SQLException {
        requireOpen();
        Failures.requireNotNegative("fetch size", rows);
        fetchSize = rows;
    }

    @Override
    public int getHoldability() throws SQLException {
        requireOpen();
        return HOLD_CURSORS_OVER_COMMIT;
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
    public boolean isClosed() {
        return cursor.isClosed();
    }

    @Override
    public void close() {
        cursor.close();
        if (statement != null) {
            statement.resultClosed(this);
        }
    }

    @Override
    void requireOpen() throws SQLException {
        cursor.requireOpen();
    }

    private FlatVector read(int column) throws SQLException {
        FlatVector vector = cursor.vector(column);
        wasNull = vector.isNull(cursor.row());
        return vector;
    }

    private long integer(int column, long max) throws SQLException {
        if (read(column) instanceof LongVector numbers
                && !wasNull
                && cursor.type(column).isInteger()) {
            long value = numbers.values()[cursor.row()];
            if (value <= max && value >= -max - 1) {
                return value;
            }
        }
        return Objects.requireNonNullElse(convert(column, cell -> cell.asInteger(max)), 0L);
    }

    private <T> @Nullable T convert(int column, Function<Cell, T> conversion) throws SQLException {
        Object boxed = read(column).get(cursor.row());
        return boxed == null
                ? null
                : Failures.call(() -> conversion.apply(new Cell(cursor.type(column), boxed, cursor.zone())));
    }
}
