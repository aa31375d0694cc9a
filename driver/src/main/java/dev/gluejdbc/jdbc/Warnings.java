package dev.gluejdbc.jdbc;

import java.sql.SQLWarning;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a connection or a statement has to tell, until it is cleared. */
final class Warnings {
    private static final String STATE = "01000";

    /** A pool may never clear them, so one that is repeated is kept once. */
    private final Set<String> messages = new CopyOnWriteArraySet<>();

    private final List<Supplier<List<String>>> sources = new CopyOnWriteArrayList<>();
    private final Set<String> cleared = new CopyOnWriteArraySet<>();

    void add(String message) {
        messages.add(message);
    }

    /** Includes those of a query, which may have more to tell as its rows are read. */
    void follow(Supplier<List<String>> source) {
        sources.add(source);
    }

    void clear() {
        messages.clear();
        sources.forEach(source -> cleared.addAll(source.get()));
    }

    /** Also stops following. */
    void reset() {
        messages.clear();
        sources.clear();
        cleared.clear();
    }

    /** A new chain, since the caller may change it. */
    @Nullable
    SQLWarning first() {
        return Stream.concat(
                        messages.stream(),
                        sources.stream()
                                .flatMap(source -> source.get().stream())
                                .filter(message -> !cleared.contains(message)))
                .map(message -> new SQLWarning(message, STATE))
                .reduce((first, next) -> {
                    first.setNextWarning(next);
                    return first;
                })
                .orElse(null);
    }
}
