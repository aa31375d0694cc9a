package dev.gluejdbc.jdbc.metadata;

import dev.gluejdbc.jdbc.GlueResultSet;
import dev.gluejdbc.session.Rows;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A result of {@link DatabaseMetaData} in the making. */
public final class Listing {
    private static final Map<String, Type> TYPES = Map.of(
            "short", SimpleType.SMALLINT,
            "int", SimpleType.INTEGER,
            "long", SimpleType.BIGINT,
            "boolean", SimpleType.BOOLEAN);

    private final List<Field> fields;
    private final List<List<@Nullable Object>> rows = new ArrayList<>();

    /** The columns are separated by white space. One that is not text has its Java type, as in {@code KEY_SEQ:short}. */
    public Listing(String columns) {
        fields = Arrays.stream(columns.strip().split("\\s+"))
                .map(column -> column.split(":"))
                .map(parts -> new Field(
                        parts[0], parts.length == 1 ? SimpleType.VARCHAR : Objects.requireNonNull(TYPES.get(parts[1]))))
                .toList();
    }

    /** Adds a row that is NULL until its columns are set. */
    Row addRow() {
        List<@Nullable Object> values = Arrays.asList(new Object[fields.size()]);
        rows.add(values);
        return new Row(values);
    }

    public ResultSet toResultSet() throws SQLException {
        return GlueResultSet.detached(Rows.of(fields, rows));
    }

    final class Row {
        private final List<@Nullable Object> values;

        private Row(List<@Nullable Object> values) {
            this.values = values;
        }

        Row set(String column, @Nullable Object value) {
            int index = 0;
            while (!fields.get(index).name().equals(column)) {
                index++;
            }
            values.set(index, value instanceof Number number ? Long.valueOf(number.longValue()) : value);
            return this;
        }
    }
}
