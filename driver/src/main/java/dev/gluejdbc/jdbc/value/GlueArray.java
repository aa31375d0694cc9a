package dev.gluejdbc.jdbc.value;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.jdbc.Failures;
import dev.gluejdbc.jdbc.GlueResultSet;
import dev.gluejdbc.session.Rows;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A list. It holds its own copy of the elements, and so outlives its result set. */
final class GlueArray implements Array {
    private final Cell list;
    private final Type element;
    private final List<@Nullable Object> values;

    GlueArray(Cell list) {
        this.list = list;
        element = list.type().parts().get(0);
        values = list.parts();
    }

    Cell list() {
        return list;
    }

    @Override
    public String getBaseTypeName() {
        return element.toString();
    }

    @Override
    public int getBaseType() {
        return JdbcType.of(element).code();
    }

    @Override
    public Object getArray() throws SQLException {
        return getArray(1, values.size());
    }

    @Override
    public Object getArray(Map<String, Class<?>> types) throws SQLException {
        return getArray();
    }

    @Override
    public Object getArray(long index, int count) throws SQLException {
        List<@Nullable Object> wanted = slice(index, count);
        return Failures.call(() ->
                wanted.stream().map(value -> list.partAsObject(element, value)).toArray());
    }

    @Override
    public Object getArray(long index, int count, Map<String, Class<?>> types) throws SQLException {
        return getArray(index, count);
    }

    @Override
    public ResultSet getResultSet() throws SQLException {
        return getResultSet(1, values.size());
    }

    @Override
    public ResultSet getResultSet(Map<String, Class<?>> types) throws SQLException {
        return getResultSet();
    }

    @Override
    public ResultSet getResultSet(long index, int count) throws SQLException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        slice(index, count).forEach(value -> rows.add(Arrays.asList(index + rows.size(), value)));
        return GlueResultSet.detached(Rows.ofBoxed(
                List.of(new Field("INDEX", SimpleType.INTEGER), new Field("VALUE", element)), rows, list.zone()));
    }

    @Override
    public ResultSet getResultSet(long index, int count, Map<String, Class<?>> types) throws SQLException {
        return getResultSet(index, count);
    }

    @Override
    public void free() {
        // It holds nothing but memory.
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GlueArray array && list.equals(array.list);
    }

    @Override
    public int hashCode() {
        return list.hashCode();
    }

    @Override
    public String toString() {
        return list.asString();
    }

    /** Up to {@code count} elements from the index, which counts from 1. */
    private List<@Nullable Object> slice(long index, int count) throws SQLException {
        Failures.requireNotNegative("number of elements", count);
        if (index < 1 || index > values.size() + 1L) {
            throw SqlState.INVALID_ARGUMENT.toJdbc(
                    "The array has no element %d. Its elements are 1 to %d.".formatted(index, values.size()));
        }
        return values.subList((int) index - 1, (int) Math.min(values.size(), index - 1 + count));
    }
}
