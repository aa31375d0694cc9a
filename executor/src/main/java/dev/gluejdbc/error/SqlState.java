package dev.gluejdbc.error;

import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;

/** The SQLStates we report: the standard's where it has one, otherwise PostgreSQL's. */
public enum SqlState {
    MISSING_PARAMETER("07001"),
    INVALID_COLUMN_INDEX("07009"),
    /** Class 08 makes pools discard the connection, so one failed read is an {@link #IO_ERROR} instead. */
    CANNOT_CONNECT("08001"),
    LOGIN_TIMED_OUT("08001"),
    CONNECTION_CLOSED("08003"),

    NOT_SUPPORTED("0A000"),
    CARDINALITY_VIOLATION("21000"),
    OUT_OF_RANGE("22003"),
    INVALID_DATETIME("22007"),
    DATETIME_OVERFLOW("22008"),
    DIVISION_BY_ZERO("22012"),
    INVALID_CAST("22018"),
    INVALID_ARGUMENT("22023"),
    NOT_NULL_VIOLATION("23502"),
    INVALID_CURSOR_STATE("24000"),
    IN_TRANSACTION("25001"),
    READ_ONLY("25006"),
    NO_TRANSACTION("25P01"),
    TRANSACTION_ABORTED("25P02"),
    INVALID_CREDENTIALS("28000"),
    DEPENDENT_OBJECTS("2BP01"),
    UNDEFINED_CATALOG("3D000"),
    UNDEFINED_SCHEMA("3F000"),
    CONCURRENT_CHANGE("40001"),
    ACCESS_DENIED("42501"),
    SYNTAX_ERROR("42601"),
    INVALID_NAME("42602"),
    DUPLICATE_COLUMN("42701"),
    AMBIGUOUS_NAME("42702"),
    UNDEFINED_COLUMN("42703"),
    UNDEFINED_OBJECT("42704"),
    DUPLICATE_OBJECT("42710"),
    GROUPING_ERROR("42803"),
    TYPE_MISMATCH("42804"),
    WRONG_OBJECT_TYPE("42809"),
    UNDEFINED_FUNCTION("42883"),
    UNDEFINED_TABLE("42P01"),
    DUPLICATE_SCHEMA("42P06"),
    DUPLICATE_TABLE("42P07"),
    INVALID_DEFINITION("42P16"),
    DISK_FULL("53100"),
    OUT_OF_MEMORY("53200"),
    LIMIT_EXCEEDED("54000"),
    INVALID_STATE("55000"),
    CANCELLED("57014"),
    TIMED_OUT("57014"),
    IO_ERROR("58030"),
    UNDEFINED_FILE("58P01"),
    INTERNAL_ERROR("XX000"),
    CORRUPT_DATA("XX001");

    private final String code;

    SqlState(String code) {
        this.code = code;
    }

    public String code() {
        return code;
    }

    /** The subclass of {@link SQLException} that JDBC assigns to this state's class. */
    public SQLException toJdbc(String message) {
        if (this == TIMED_OUT || this == LOGIN_TIMED_OUT) {
            return new SQLTimeoutException(message, code);
        }
        return switch (code.substring(0, 2)) {
            case "08" -> new SQLNonTransientConnectionException(message, code);
            case "0A" -> new SQLFeatureNotSupportedException(message, code);
            case "22" -> new SQLDataException(message, code);
            case "23" -> new SQLIntegrityConstraintViolationException(message, code);
            case "28" -> new SQLInvalidAuthorizationSpecException(message, code);
            case "40" -> new SQLTransactionRollbackException(message, code);
            case "3D", "3F", "42" -> new SQLSyntaxErrorException(message, code);
            default -> new SQLException(message, code);
        };
    }
}
