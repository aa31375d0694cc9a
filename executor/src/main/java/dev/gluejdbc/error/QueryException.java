package dev.gluejdbc.error;

import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** A statement failed. The message names the thing, the place and the way out, and never holds a secret. */
public final class QueryException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int MAX_SHOWN_LENGTH = 100;

    private final SqlState state;
    private final String message;
    private final String fault;

    public QueryException(SqlState state, String message) {
        this(state, message, null);
    }

    public QueryException(SqlState state, String message, @Nullable Throwable cause) {
        this(state, message, message, cause);
    }

    private QueryException(SqlState state, String message, String fault, @Nullable Throwable cause) {
        super(message, cause);
        this.state = state;
        this.message = message;
        this.fault = fault;
    }

    /** As much of a value as a message shows. */
    public static String abridged(String text) {
        return text.length() > MAX_SHOWN_LENGTH ? text.substring(0, MAX_SHOWN_LENGTH) + "..." : text;
    }

    /** For advice that helps only if the user wrote the expression that failed. */
    public static QueryException advising(SqlState state, String fault, String advice) {
        return new QueryException(state, fault + " " + advice, fault, null);
    }

    /** The message, without what {@link #advising} added. */
    public String fault() {
        return fault;
    }

    /** Sees through the wrappers that futures and checkpoints add. Whatever is not already explained is reported as our bug. */
    public static QueryException from(Throwable failure) {
        Throwable cause = failure.getCause();
        if (cause != null
                && (failure instanceof CompletionException
                        || failure instanceof ExecutionException
                        || failure instanceof Checkpoint.Stop)) {
            return from(cause);
        }
        if (failure instanceof QueryException explained) {
            return explained;
        }
        if (failure instanceof OutOfMemoryError) {
            return new QueryException(
                    SqlState.OUT_OF_MEMORY,
                    "The Java heap is full. Give the JVM more with -Xmx, or lower memory_limit so that rows go to disk sooner.",
                    failure);
        }
        if (failure instanceof StackOverflowError) {
            return new QueryException(
                    SqlState.LIMIT_EXCEEDED, "The statement is nested too deeply. Split it into steps.", failure);
        }
        return new QueryException(SqlState.INTERNAL_ERROR, "Internal error in glue-jdbc: " + failure, failure);
    }

    /** Whether the work was too large, which says nothing against the value at hand. It must not be taken for a bad value. */
    public boolean isOutOfMemory() {
        return state == SqlState.OUT_OF_MEMORY;
    }

    public SqlState state() {
        return state;
    }

    @Override
    public String getMessage() {
        return message;
    }
}
