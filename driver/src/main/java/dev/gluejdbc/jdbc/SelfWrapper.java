package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.SqlState;
import java.sql.SQLException;
import java.sql.Wrapper;
import org.jspecify.annotations.Nullable;

/** None of our JDBC objects wraps another. */
public abstract class SelfWrapper implements Wrapper {
    @Override
    public final boolean isWrapperFor(@Nullable Class<?> type) {
        return type != null && type.isInstance(this);
    }

    @Override
    public final <T> T unwrap(Class<T> type) throws SQLException {
        if (!isWrapperFor(Failures.requireGiven("class", type))) {
            throw SqlState.INVALID_ARGUMENT.toJdbc("This object is not a " + type.getName() + ".");
        }
        return type.cast(this);
    }
}
