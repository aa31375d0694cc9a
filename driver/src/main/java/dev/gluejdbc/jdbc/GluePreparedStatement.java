package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.session.Command;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL that is parsed once, and bound anew at each run so that it sees the catalog as it is then. */
final class GluePreparedStatement extends ParameterlessStatement {
    private final List<Command> script;

    GluePreparedStatement(GlueConnection connection, List<Command> script) {
        super(connection);
        this.script = script;
    }

    @Override
    public boolean execute() throws SQLException {
        return run(begin(), script);
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return query(begin(), script);
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return update(begin(), script);
    }

    @Override
    public int executeUpdate() throws SQLException {
        return saturate(executeLargeUpdate());
    }

    @Override
    public void addBatch() throws SQLException {
        requireOpen();
        addToBatch(script);
    }

    /** Null for a script, whose later statements may depend on what the earlier ones do. */
    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        return script.size() == 1
                ? describe(script.get(0)).map(GlueResultSetMetaData::new).orElse(null)
                : null;
    }

    @Override
    List<Command> parse(String sql) throws SQLException {
        throw SqlState.INVALID_STATE.toJdbc("A prepared statement runs only its own SQL. Use createStatement.");
    }
}
