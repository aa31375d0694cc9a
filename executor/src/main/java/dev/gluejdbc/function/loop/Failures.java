package dev.gluejdbc.function.loop;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.type.Type;

/** The errors that many functions share. */
public final class Failures {
    private Failures() {}

    public static QueryException divisionByZero() {
        return new QueryException(
                SqlState.DIVISION_BY_ZERO, "Division by zero. Write nullif(divisor, 0) to get NULL instead.");
    }

    public static QueryException overflow(String operation, Type type) {
        return new QueryException(
                SqlState.OUT_OF_RANGE,
                "Overflow in %s: the result does not fit %s. Cast to a wider type first.".formatted(operation, type));
    }

    public static QueryException invalid(String message) {
        return new QueryException(SqlState.INVALID_ARGUMENT, message);
    }
}
