package dev.gluejdbc.spi;

import java.util.concurrent.CompletableFuture;

/** A source's answer. */
public sealed interface Poll<T> {
    record Ready<T>(T item) implements Poll<T> {}

    /** Nothing yet. Poll again once the future is done, in whichever way: a failure is thrown by that next poll. */
    record Blocked<T>(CompletableFuture<?> until) implements Poll<T> {}

    record Finished<T>() implements Poll<T> {}

    static <T> Poll<T> ready(T item) {
        return new Ready<>(item);
    }

    static <T> Poll<T> blocked(CompletableFuture<?> until) {
        return new Blocked<>(until);
    }

    /** Nothing yet, but no reason to wait: a source that has worked long without a result lets others have a turn. */
    static <T> Poll<T> again() {
        return new Blocked<>(CompletableFuture.completedFuture(null));
    }

    static <T> Poll<T> finished() {
        return new Finished<>();
    }
}
