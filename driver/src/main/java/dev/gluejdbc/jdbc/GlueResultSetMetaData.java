package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.jdbc.value.JdbcType;
import dev.gluejdbc.session.Heading;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.QualifiedName;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The columns of a result. */
final class GlueResultSetMetaData extends SelfWrapper implements ResultSetMetaData {
    private final List<Field> fields;

    private final Map<Integer, QualifiedName> tables;

    GlueResultSetMetaData(Heading heading) {
        this.fields = heading.fields();
        this.tables = heading.tables();
    }

    static void requireColumn(int column, int count) throws SQLException {
        if (column < 1 || column > count) {
            throw SqlState.INVALID_COLUMN_INDEX.toJdbc(
                    "The result has no column %d. Its columns are 1 to %d.".formatted(column, count));
        }
    }

    @Override
    public int getColumnCount() {
        return fields.size();
    }

    @Override
    public String getColumnLabel(int column) throws SQLException {
        return field(column).name();
    }

    @Override
    public String getColumnName(int column) throws SQLException {
        return getColumnLabel(column);
    }

    @Override
    public int getColumnType(int column) throws SQLException {
        return jdbcType(column).code();
    }

    @Override
    public String getColumnTypeName(int column) throws SQLException {
        return field(column).type().toString();
    }

    @Override
    public String getColumnClassName(int column) throws SQLException {
        return jdbcType(column).javaClass().getName();
    }

    @Override
    public int getPrecision(int column) throws SQLException {
        return jdbcType(column).precision();
    }

    @Override
    public int getScale(int column) throws SQLException {
        return jdbcType(column).scale();
    }

    @Override
    public int getColumnDisplaySize(int column) throws SQLException {
        return jdbcType(column).displaySize();
    }

    @Override
    public int isNullable(int column) throws SQLException {
        return field(column).nullable() ? columnNullable : columnNoNulls;
    }

    @Override
    public boolean isSigned(int column) throws SQLException {
        return JdbcType.isSigned(field(column).type());
    }

    @Override
    public boolean isCaseSensitive(int column) throws SQLException {
        return JdbcType.isCaseSensitive(field(column).type());
    }

    @Override
    public boolean isSearchable(int column) {
        return true;
    }

    @Override
    public boolean isAutoIncrement(int column) {
        return false;
    }

    @Override
    public boolean isCurrency(int column) {
        return false;
    }

    /** A grid takes no new row for a column that is read-only. */
    @Override
    public boolean isReadOnly(int column) throws SQLException {
        return table(column).isEmpty();
    }

    @Override
    public boolean isWritable(int column) throws SQLException {
        return !isReadOnly(column);
    }

    @Override
    public boolean isDefinitelyWritable(int column) {
        return false;
    }

    @Override
    public String getCatalogName(int column) throws SQLException {
        return table(column).map(QualifiedName::catalog).orElse("");
    }

    @Override
    public String getSchemaName(int column) throws SQLException {
        return table(column).map(QualifiedName::schema).orElse("");
    }

    @Override
    public String getTableName(int column) throws SQLException {
        return table(column).map(QualifiedName::name).orElse("");
    }

    private Optional<QualifiedName> table(int column) throws SQLException {
        requireColumn(column, fields.size());
        return Optional.ofNullable(tables.get(column - 1));
    }

    private JdbcType jdbcType(int column) throws SQLException {
        return JdbcType.of(field(column).type());
    }

    private Field field(int column) throws SQLException {
        requireColumn(column, fields.size());
        return fields.get(column - 1);
    }
}
