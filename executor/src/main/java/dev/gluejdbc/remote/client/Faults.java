package dev.gluejdbc.remote.client;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the other driver's exceptions into ours. They keep their text but not their cause, which may quote a secret. */
final class Faults {
    private static final Pattern SECRET_NAME = Pattern.compile("(?i)pass|pwd|secret|token|key|credential");
    private static final Pattern URL_PROPERTY = Pattern.compile("[?&;/:]([\\w.]+)=([^&;]*)");
    private static final Pattern URL_LOGIN = Pattern.compile("//[^/:@]*:([^/]*)@");
    private static final Pattern REFUSED_LOGIN = Pattern.compile("Authentication failed|\\bUnauthorized\\b");
    private static final Pattern WRONG_CATALOG =
            Pattern.compile("(?i)not an? (Iceberg|Delta Lake) table|Cannot query (Iceberg|Delta Lake) table");

    /** Where Trino does not catch Java's ArithmeticException, it reports an internal error with these words. */
    private static final Pattern BARE_OVERFLOW = Pattern.compile("\\): (Decimal|integer|long) overflow");

    private static final int MAX_CAUSES = 8;

    /** Trino's errors from here on are not the query's fault. */
    private static final int FIRST_INTERNAL_ERROR = 0x1_0000;

    /** Trino's driver gives an error's number, and Athena's puts its name into the text. */
    private enum Known {
        SYNTAX_ERROR(1, SqlState.SYNTAX_ERROR),
        ABANDONED_QUERY(2, SqlState.CANCELLED),
        USER_CANCELED(3, SqlState.CANCELLED),
        PERMISSION_DENIED(4, SqlState.ACCESS_DENIED),
        NOT_FOUND(5, SqlState.UNDEFINED_OBJECT),
        FUNCTION_NOT_FOUND(6, SqlState.UNDEFINED_FUNCTION),
        INVALID_FUNCTION_ARGUMENT(7, SqlState.INVALID_ARGUMENT),
        DIVISION_BY_ZERO(8, SqlState.DIVISION_BY_ZERO),
        INVALID_CAST_ARGUMENT(9, SqlState.INVALID_CAST),
        NOT_SUPPORTED(13, SqlState.NOT_SUPPORTED),
        NUMERIC_VALUE_OUT_OF_RANGE(19, SqlState.OUT_OF_RANGE),
        SUBQUERY_MULTIPLE_ROWS(28, SqlState.CARDINALITY_VIOLATION),
        QUERY_TEXT_TOO_LARGE(35, SqlState.LIMIT_EXCEEDED),
        ADMINISTRATIVELY_KILLED(38, SqlState.CANCELLED),
        CATALOG_NOT_FOUND(44, SqlState.UNDEFINED_CATALOG),
        SCHEMA_NOT_FOUND(45, SqlState.UNDEFINED_SCHEMA),
        TABLE_NOT_FOUND(46, SqlState.UNDEFINED_TABLE),
        COLUMN_NOT_FOUND(47, SqlState.UNDEFINED_COLUMN),
        TYPE_MISMATCH(58, SqlState.TYPE_MISMATCH),
        EXCEEDED_GLOBAL_MEMORY_LIMIT(0x2_0001, SqlState.OUT_OF_MEMORY),
        QUERY_QUEUE_FULL(0x2_0002, SqlState.LIMIT_EXCEEDED),
        EXCEEDED_TIME_LIMIT(0x2_0003, SqlState.TIMED_OUT),
        CLUSTER_OUT_OF_MEMORY(0x2_0004, SqlState.OUT_OF_MEMORY),
        EXCEEDED_CPU_LIMIT(0x2_0005, SqlState.LIMIT_EXCEEDED),
        EXCEEDED_LOCAL_MEMORY_LIMIT(0x2_0007, SqlState.OUT_OF_MEMORY),
        EXCEEDED_SCAN_LIMIT(0x2_0009, SqlState.LIMIT_EXCEEDED),
        HIVE_BAD_DATA(0x100_0007, SqlState.CORRUPT_DATA);

        private final int code;
        private final SqlState state;

        Known(int code, SqlState state) {
            this.code = code;
            this.state = state;
        }
    }

    private Faults() {}

    static QueryException ofQuery(Endpoint endpoint, Throwable failure) {
        String text = textOf(failure);
        SqlState state = stateOf(failure, text);
        return new QueryException(
                state,
                "%s failed: %s%s"
                        .formatted(endpoint, masked(text, endpoint, SECRET_NAME.asPredicate()), wayOut(state, text)));
    }

    private static String wayOut(SqlState state, String text) {
        if (state == SqlState.UNDEFINED_CATALOG || WRONG_CATALOG.matcher(text).find()) {
            return ". Name its catalogs in remote_catalog, remote_iceberg_catalog and remote_delta_catalog.";
        }
        return text.contains("X-Trino-User must be sent") ? ". Set remote.user." : "";
    }

    /** Not of class 08, which would make a pool discard our own connection. A driver quotes any property that it refuses. */
    static QueryException ofConnecting(Endpoint endpoint, Throwable failure) {
        String text = textOf(failure);
        return new QueryException(
                isRefusedLogin(failure, text) ? SqlState.INVALID_CREDENTIALS : SqlState.IO_ERROR,
                "Cannot connect to %s. Check remote_url and the remote.* properties. Its driver says: %s"
                        .formatted(endpoint, masked(text, endpoint, name -> true)));
    }

    private static SqlState stateOf(Throwable failure, String text) {
        int code = failure instanceof SQLException sql ? sql.getErrorCode() : 0;
        boolean isAnswer = text.startsWith("Query failed (#");
        if (isAnswer && code == 0 && text.contains("): Division by zero")) {
            // Our translation raises this one itself, and fail() has no number.
            return SqlState.DIVISION_BY_ZERO;
        }
        if (isAnswer && BARE_OVERFLOW.matcher(text).find()) {
            return SqlState.OUT_OF_RANGE;
        }
        return known(error -> isAnswer ? error.code == code : text.matches("(?s).*\\b" + error + ": .*"))
                .or(() -> isRefusedLogin(failure, text) ? Optional.of(SqlState.INVALID_CREDENTIALS) : Optional.empty())
                .orElse(isAnswer && code < FIRST_INTERNAL_ERROR ? SqlState.INVALID_ARGUMENT : SqlState.IO_ERROR);
    }

    private static Optional<SqlState> known(Predicate<Known> test) {
        return Arrays.stream(Known.values()).filter(test).findFirst().map(error -> error.state);
    }

    private static boolean isRefusedLogin(Throwable failure, String text) {
        return REFUSED_LOGIN.matcher(text).find()
                || (failure instanceof SQLException sql
                        && Objects.requireNonNullElse(sql.getSQLState(), "").startsWith("28"));
    }

    /** With what its causes add, since the outermost often says only that a request failed. */
    private static String textOf(Throwable failure) {
        StringBuilder text = new StringBuilder();
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .map(cause -> Objects.requireNonNullElse(
                        cause.getMessage(), cause.getClass().getSimpleName()))
                .filter(message -> text.indexOf(message) < 0)
                .forEachOrdered(
                        message -> text.append(text.isEmpty() ? "" : ": ").append(message));
        return text.toString();
    }

    private static String masked(String text, Endpoint endpoint, Predicate<String> isHidden) {
        List<String> secrets = new ArrayList<>(List.of(endpoint.url().substring("jdbc:".length())));
        endpoint.properties().forEach((name, value) -> secrets.add(isHidden.test(name) ? value : ""));
        URL_LOGIN.matcher(endpoint.url()).results().forEach(login -> secrets.add(login.group(1)));
        for (Matcher property = URL_PROPERTY.matcher(endpoint.url()); property.find(); ) {
            if (isHidden.test(property.group(1))) {
                secrets.addAll(List.of(property.group(2), decoded(property.group(2))));
            }
        }
        secrets.removeIf(String::isEmpty);
        secrets.sort(Comparator.comparingInt(String::length).reversed());
        return secrets.stream().reduce(text, (shown, secret) -> shown.replace(secret, "***"));
    }

    private static String decoded(String value) {
        try {
            return URLDecoder.decode(value, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return value;
        }
    }
}
