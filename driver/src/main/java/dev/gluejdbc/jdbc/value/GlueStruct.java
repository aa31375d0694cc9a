package dev.gluejdbc.jdbc.value;

import dev.gluejdbc.jdbc.Failures;
import dev.gluejdbc.type.Type;
import java.sql.SQLException;
import java.sql.Struct;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A struct. JDBC gives its members no names, so its type name spells them out. */
record GlueStruct(Cell struct) implements Struct {
    @Override
    public String getSQLTypeName() {
        return struct.type().toString();
    }

    @Override
    public Object[] getAttributes() throws SQLException {
        List<Type> types = struct.type().parts();
        return Failures.call(() -> IntStream.range(0, types.size())
                .mapToObj(index ->
                        struct.partAsObject(types.get(index), struct.parts().get(index)))
                .toArray());
    }

    @Override
    public Object[] getAttributes(Map<String, Class<?>> types) throws SQLException {
        return getAttributes();
    }

    @Override
    public String toString() {
        return struct.asString();
    }
}
