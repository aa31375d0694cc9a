package dev.gluejdbc.type;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;

/**
 * A type that a catalog or file declares and the engine cannot hold. The column can be listed and its neighbours read;
 * only a query that uses it is refused.
 */
public record UnreadableType(String spelling) implements Type {
    @Override
    public Form form() {
        throw new QueryException(
                SqlState.NOT_SUPPORTED, "Type " + spelling + " is not supported. Select the other columns by name.");
    }

    @Override
    public boolean isFloatingPoint() {
        return false;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
