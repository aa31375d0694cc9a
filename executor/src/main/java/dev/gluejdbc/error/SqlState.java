package dev.gluejdbc.error;

import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.util.function.BiFunction;

/** The SQLStates we report: the standard's where it has one, otherwise PostgreSQL's. */
@SuppressWarnings("ImmutableEnumChecker") // The factories are constructor references.
public enum SqlState {
    MISSING_PARAMETER("07001", SQLException::new),
    INVALID_COLUMN_INDEX("07009", SQLException::new),
    /** Class 08 makes pools discard the connection, so one failed read is an {@link #IO_ERROR} instead. */
    CANNOT_CONNECT("08001", SQLNonTransientConnectionException::new),
    CONNECTION_CLOSED("08003", SQLNonTransientConnectionException::new),
    NOT_SUPPORTED("0A000", SQLFeatureNotSupportedException::new),
    CARDINALITY_VIOLATION("21000", SQLException::new),
    OUT_OF_RANGE("22003", SQLDataException::new),
    INVALID_DATETIME("22007", SQLDataException::new),
    DATETIME_OVERFLOW("22008", SQLDataException::new),
    DIVISION_BY_ZERO("22012", SQLDataException::new),
    INVALID_CAST("22018", SQLDataException::new),
    INVALID_ARGUMENT("22023", SQLDataException::new),
    NOT_NULL_VIOLATION("23502", SQLIntegrityConstraintViolationException::new),
    INVALID_CURSOR_STATE("24000", SQLException::new),
    IN_TRANSACTION("25001", SQLException::new),
    READ_ONLY("25006", SQLException::new),
    NO_TRANSACTION("25P01", SQLException::new),
    TRANSACTION_ABORTED("25P02", SQLException::new),
    INVALID_CREDENTIALS("28000", SQLInvalidAuthorizationSpecException::new),
    DEPENDENT_OBJECTS("2BP01", SQLException::new),
    UNDEFINED_CATALOG("3D000", SQLSyntaxErrorException::new),
    UNDEFINED_SCHEMA("3F000", SQLSyntaxErrorException::new),
    CONCURRENT_CHANGE("40001", SQLException::new),
    ACCESS_DENIED("42501", SQLSyntaxErrorException::new),
    SYNTAX_ERROR("42601", SQLSyntaxErrorException::new),
    INVALID_NAME("42602", SQLSyntaxErrorException::new),
    DUPLICATE_COLUMN("42701", SQLSyntaxErrorException::new),
    AMBIGUOUS_NAME("42702", SQLSyntaxErrorException::new),
    UNDEFINED_COLUMN("42703", SQLSyntaxErrorException::new),
    UNDEFINED_OBJECT("42704", SQLSyntaxErrorException::new),
    DUPLICATE_OBJECT("42710", SQLSyntaxErrorException::new),
    GROUPING_ERROR("42803", SQLSyntaxErrorException::new),
    TYPE_MISMATCH("42804", SQLSyntaxErrorException::new),
    WRONG_OBJECT_TYPE("42809", SQLSyntaxErrorException::new),
    UNDEFINED_FUNCTION("42883", SQLSyntaxErrorException::new),
    UNDEFINED_TABLE("42P01", SQLSyntaxErrorException::new),
    DUPLICATE_SCHEMA("42P06", SQLSyntaxErrorException::new),
    DUPLICATE_TABLE("42P07", SQLSyntaxErrorException::new),
    INVALID_DEFINITION("42P16", SQLSyntaxErrorException::new),
    OUT_OF_MEMORY("53200", SQLException::new),
    LIMIT_EXCEEDED("54000", SQLException::new),
    INVALID_STATE("55000", SQLException::new),
    CANCELLED("57014", SQLException::new),
    TIMED_OUT("57014", SQLTimeoutException::new),
    IO_ERROR("58030", SQLException::new),
    UNDEFINED_FILE("58P01", SQLException::new),
    INTERNAL_ERROR("XX000", SQLException::new),
    CORRUPT_DATA("XX001", SQLException::new);

    private final String code;
    private final BiFunction<String, String, SQLException> factory;

    SqlState(String code, BiFunction<String, String, SQLException> factory) {
        this.code = code;
        this.factory = factory;
    }

    public String code() {
        return code;
    }

    /** The subclass of {@link SQLException} that JDBC assigns to this state. */
    public SQLException toJdbc(String message) {
        return factory.apply(message, code);
    }
}
