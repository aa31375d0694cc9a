package dev.gluejdbc.glue.io;

import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.QueryContext;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What a statement looks for once and keeps until it ends. Statements are told apart by their cancellations. */
public final class StatementMemo {
    private final Map<Cancellation, Map<Object, Object>> byStatement = new ConcurrentHashMap<>();

    private StatementMemo() {}

    /** The first result that the statement has had for this key. */
    @SuppressWarnings("unchecked") // A key determines the type of its value.
    public static <T> T get(QueryContext context, Object key, Supplier<T> search) {
        Map<Cancellation, Map<Object, Object>> all =
                context.connection().own(StatementMemo.class, StatementMemo::new).byStatement;
        Map<Object, Object> found = all.computeIfAbsent(context.cancellation(), first -> new ConcurrentHashMap<>());
        Object known = found.get(key);
        if (known != null) {
            return (T) known;
        }
        context.cancellation().onCancel(ended -> all.remove(context.cancellation()));
        // Outside the map's lock, since it may wait for a server.
        T fresh = search.get();
        return (T) found.computeIfAbsent(key, absent -> fresh);
    }
}
