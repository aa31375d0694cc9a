package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.ParameterValue;
import dev.gluejdbc.jdbc.value.JavaParameters;
import dev.gluejdbc.session.Command;
import dev.gluejdbc.session.Description;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** SQL that is parsed once, and bound anew at each run so that it sees its values, and the catalog as it is then. */
final class GluePreparedStatement extends ParameterSetters {
    private final GlueConnection connection;
    private final List<Command> script;
    private final int parameterCount;
    private final Map<Integer, ParameterValue> values = new HashMap<>();
    private final List<Map<Integer, ParameterValue>> batch = new ArrayList<>();

    /** Kept, because some frameworks ask again for each NULL that they set. */
    private @Nullable Map<Integer, Type> parameterTypes;

    GluePreparedStatement(GlueConnection connection, List<Command> script) throws SQLException {
        super(connection);
        this.connection = connection;
        this.script = script;
        parameterCount = script.stream()
                .flatMap(command -> command.parameters().stream())
                .reduce(0, Math::max);
        setPoolable(true);
    }

    @Override
    public boolean execute() throws SQLException {
        return execute(begin(), scriptWith(values));
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return query(begin(), scriptWith(values));
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return update(begin(), scriptWith(values));
    }

    @Override
    public int executeUpdate() throws SQLException {
        return saturate(executeLargeUpdate());
    }

    @Override
    public void addBatch() throws SQLException {
        requireOpen();
        requireValues(scriptWith(values));
        batch.add(Map.copyOf(values));
    }

    @Override
    public void clearBatch() throws SQLException {
        requireOpen();
        batch.clear();
    }

    /** The engine is offered all the entries that remain, since it can write those of an INSERT as one. */
    @Override
    public long[] executeLargeBatch() throws SQLException {
        return runBatch(
                batch,
                remaining ->
                        script.size() == 1 ? List.of(script.get(0).withEach(remaining)) : scriptWith(remaining.get(0)));
    }

    @Override
    public void clearParameters() throws SQLException {
        requireOpen();
        values.clear();
    }

    /** Null for a script, whose later statements may depend on what the earlier ones do. */
    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        requireOpen();
        return script.size() == 1
                ? describe(values)
                        .heading()
                        .map(heading -> new GlueResultSetMetaData(
                                connection.nestedTypes().shown(heading)))
                        .orElse(null)
                : null;
    }

    @Override
    public ParameterMetaData getParameterMetaData() throws SQLException {
        requireOpen();
        return new GlueParameterMetaData(parameterCount, this::parameterTypes);
    }

    @Override
    void set(int index, Function<JavaParameters, ParameterValue> conversion) throws SQLException {
        requireOpen();
        GlueParameterMetaData.requireParameter(index, parameterCount);
        // A value that is refused must not leave the one before it in force.
        values.remove(index);
        JavaParameters parameters = connection.javaParameters();
        values.put(index, Failures.call(() -> conversion.apply(parameters)));
    }

    @Override
    List<Command> parse(Run run, String sql) throws SQLException {
        throw SqlState.INVALID_STATE.toJdbc("A prepared statement runs only its own SQL. Use createStatement.");
    }

    private Map<Integer, Type> parameterTypes() throws SQLException {
        if (parameterTypes == null) {
            Map<Integer, Type> types =
                    new HashMap<>(script.size() == 1 ? describe(Map.of()).parameterTypes() : Map.of());
            types.replaceAll((number, type) -> connection.nestedTypes().flattens(type) ? SimpleType.VARCHAR : type);
            parameterTypes = types;
        }
        return parameterTypes;
    }

    private Description describe(Map<Integer, ParameterValue> known) throws SQLException {
        return describe(scriptWith(known).get(0));
    }

    private List<Command> scriptWith(Map<Integer, ParameterValue> given) {
        List<Map<Integer, ParameterValue>> once = List.of(Map.copyOf(given));
        return script.stream().map(command -> command.withEach(once)).toList();
    }
}
