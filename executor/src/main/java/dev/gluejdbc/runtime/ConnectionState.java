package dev.gluejdbc.runtime;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What outlasts a connection's statements, apart from its settings and catalogs. */
public final class ConnectionState {
    private final Secrets secrets = new Secrets();
    private final WorkerPool.Account account = new WorkerPool.Account();
    private final Map<Class<?>, Object> extensions = new ConcurrentHashMap<>();

    WorkerPool.Account account() {
        return account;
    }

    public Secrets secrets() {
        return secrets;
    }

    /** The connection's one instance of something that an extension keeps, such as a log. */
    public <T> T own(Class<T> type, Supplier<T> factory) {
        return type.cast(extensions.computeIfAbsent(type, absent -> factory.get()));
    }
}
