package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.jdbc.value.JdbcType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.Map;

/** The types that a statement wants. One that its place leaves open is VARCHAR, since a string adapts to any type. */
final class GlueParameterMetaData extends SelfWrapper implements ParameterMetaData {
    private final int count;
    private final Inference inference;

    /** Asks the catalog, which a caller who only counts the parameters should not wait for. */
    @FunctionalInterface
    interface Inference {
        Map<Integer, Type> types() throws SQLException;
    }

    GlueParameterMetaData(int count, Inference inference) {
        this.count = count;
        this.inference = inference;
    }

    static void requireParameter(int index, int count) throws SQLException {
        if (index < 1 || index > count) {
            throw SqlState.INVALID_COLUMN_INDEX.toJdbc("The statement has no parameter %d. %s"
                    .formatted(index, count == 0 ? "It has none." : "Its parameters are 1 to " + count + "."));
        }
    }

    @Override
    public int getParameterCount() {
        return count;
    }

    @Override
    public int isNullable(int index) throws SQLException {
        requireParameter(index, count);
        return parameterNullableUnknown;
    }

    @Override
    public boolean isSigned(int index) throws SQLException {
        return JdbcType.isSigned(type(index));
    }

    @Override
    public int getPrecision(int index) throws SQLException {
        return JdbcType.of(type(index)).precision();
    }

    @Override
    public int getScale(int index) throws SQLException {
        return JdbcType.of(type(index)).scale();
    }

    @Override
    public int getParameterType(int index) throws SQLException {
        return JdbcType.of(type(index)).code();
    }

    @Override
    public String getParameterTypeName(int index) throws SQLException {
        return type(index).toString();
    }

    @Override
    public String getParameterClassName(int index) throws SQLException {
        return JdbcType.of(type(index)).javaClass().getName();
    }

    @Override
    public int getParameterMode(int index) throws SQLException {
        requireParameter(index, count);
        return parameterModeIn;
    }

    private Type type(int index) throws SQLException {
        requireParameter(index, count);
        return inference.types().getOrDefault(index, SimpleType.VARCHAR);
    }
}
