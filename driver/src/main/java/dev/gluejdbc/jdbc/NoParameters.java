package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.SqlState;
import java.sql.ParameterMetaData;
import java.sql.SQLException;

/** The parameters of a statement that has none. */
final class NoParameters extends SelfWrapper implements ParameterMetaData {
    static SQLException refusal() {
        return SqlState.NOT_SUPPORTED.toJdbc("Parameters are not supported. Write the values into the SQL.");
    }

    @Override
    public int getParameterCount() {
        return 0;
    }

    @Override
    public int isNullable(int index) throws SQLException {
        throw refusal();
    }

    @Override
    public boolean isSigned(int index) throws SQLException {
        throw refusal();
    }

    @Override
    public int getPrecision(int index) throws SQLException {
        throw refusal();
    }

    @Override
    public int getScale(int index) throws SQLException {
        throw refusal();
    }

    @Override
    public int getParameterType(int index) throws SQLException {
        throw refusal();
    }

    @Override
    public String getParameterTypeName(int index) throws SQLException {
        throw refusal();
    }

    @Override
    public String getParameterClassName(int index) throws SQLException {
        throw refusal();
    }

    @Override
    public int getParameterMode(int index) throws SQLException {
        throw refusal();
    }
}
