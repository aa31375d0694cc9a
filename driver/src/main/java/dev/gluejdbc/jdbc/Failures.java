package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where the engine's failures become JDBC's. */
public final class Failures {
    private Failures() {}

    public static <T extends @Nullable Object> T call(Supplier<T> work) throws SQLException {
        try {
            return work.get();
        } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
            throw toJdbc(QueryException.from(failure));
        }
    }

    static SQLException toJdbc(QueryException failure) {
        SQLException converted = failure.state().toJdbc(failure.getMessage());
        converted.initCause(failure);
        return converted;
    }

    public static <T> T requireGiven(String what, @Nullable T value) throws SQLException {
        if (value == null) {
            throw SqlState.INVALID_ARGUMENT.toJdbc("The " + what + " is null.");
        }
        return value;
    }

    static void run(Runnable work) throws SQLException {
        call(() -> {
            work.run();
            return true;
        });
    }

    /** The features are named in the plural. */
    public static SQLException unsupported(String features) {
        return SqlState.NOT_SUPPORTED.toJdbc(features + " are not supported.");
    }

    public static void requireNotNegative(String what, long value) throws SQLException {
        if (value < 0) {
            throw SqlState.INVALID_ARGUMENT.toJdbc("The %s cannot be negative, and is %d.".formatted(what, value));
        }
    }
}
