package dev.gluejdbc.runtime;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Closes what an application has dropped without closing. A {@link java.lang.ref.Cleaner} would do, but its thread
 * outlives the last connection.
 */
final class Orphans {
    private final ReferenceQueue<Object> dropped = new ReferenceQueue<>();
    private final Map<Reference<?>, Runnable> actions = new ConcurrentHashMap<>();

    Runnable adopt(Object owner, Runnable close) {
        Reference<Object> reference = new PhantomReference<>(owner, dropped);
        actions.put(reference, close);
        return () -> close(reference);
    }

    void closeDropped() {
        for (Reference<?> reference = dropped.poll(); reference != null; reference = dropped.poll()) {
            try {
                close(reference);
            } catch (RuntimeException failure) {
                Logger.getLogger(Orphans.class.getName()).log(Level.FINE, "An orphan failed to close", failure);
            }
        }
    }

    private void close(Reference<?> reference) {
        Runnable action = actions.remove(reference);
        if (action != null) {
            action.run();
        }
    }
}
