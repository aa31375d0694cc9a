package dev.gluejdbc.jdbc;

import dev.gluejdbc.error.SqlState;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;

/** The values that JDBC allows for an option. */
record Constants(String option, Class<?> home, Set<Integer> values) {
    static final Constants TYPE = new Constants(
            "result type",
            ResultSet.class,
            Set.of(ResultSet.TYPE_FORWARD_ONLY, ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.TYPE_SCROLL_SENSITIVE));
    static final Constants CONCURRENCY = new Constants(
            "concurrency", ResultSet.class, Set.of(ResultSet.CONCUR_READ_ONLY, ResultSet.CONCUR_UPDATABLE));
    static final Constants HOLDABILITY = new Constants(
            "holdability",
            ResultSet.class,
            Set.of(ResultSet.HOLD_CURSORS_OVER_COMMIT, ResultSet.CLOSE_CURSORS_AT_COMMIT));
    static final Constants FETCH_DIRECTION = new Constants(
            "fetch direction",
            ResultSet.class,
            Set.of(ResultSet.FETCH_FORWARD, ResultSet.FETCH_REVERSE, ResultSet.FETCH_UNKNOWN));
    static final Constants GENERATED_KEYS = new Constants(
            "choice of generated keys",
            Statement.class,
            Set.of(Statement.RETURN_GENERATED_KEYS, Statement.NO_GENERATED_KEYS));
    static final Constants MORE_RESULTS = new Constants(
            "choice of results to keep",
            Statement.class,
            Set.of(Statement.CLOSE_CURRENT_RESULT, Statement.KEEP_CURRENT_RESULT, Statement.CLOSE_ALL_RESULTS));
    /** With TRANSACTION_NONE, since pools restore the level that they found. */
    static final Constants ISOLATION = new Constants(
            "isolation level",
            Connection.class,
            Set.of(
                    Connection.TRANSACTION_NONE,
                    Connection.TRANSACTION_READ_UNCOMMITTED,
                    Connection.TRANSACTION_READ_COMMITTED,
                    Connection.TRANSACTION_REPEATABLE_READ,
                    Connection.TRANSACTION_SERIALIZABLE));

    void require(int value) throws SQLException {
        if (!values.contains(value)) {
            throw SqlState.INVALID_ARGUMENT.toJdbc(
                    "%d is no %s. Use a constant of %s.".formatted(value, option, home.getSimpleName()));
        }
    }
}
