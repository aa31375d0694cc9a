package dev.gluejdbc.kernel;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Gives each operation its own copy of a loop class. A loop shared by many lambdas stops inlining them and runs some
 * twenty times slower; a copy has its own JIT profile, in which the operation has a single receiver.
 *
 * <p>A loop class has one constructor, whose one parameter is the operation. It cannot be a record, hold a lambda that
 * uses {@code this}, or name itself in a field or a method's signature: its copy would fail to verify.
 */
public final class Loops {
    private record Key(Class<?> loop, Class<?> operation) {}

    /** Lambdas from one place in the source share a class whatever they capture, so the copies are few and stay warm. */
    private static final Map<Key, Constructor<?>> COPIES = new ConcurrentHashMap<>();

    private Loops() {}

    /** Makes instances of the copy, which is defined when the first is asked for. */
    public static <T> Supplier<T> copyOf(Class<? extends T> loop, Class<T> type, Object operation) {
        return () -> {
            Constructor<?> copy = COPIES.computeIfAbsent(new Key(loop, operation.getClass()), key -> define(loop));
            try {
                return type.cast(copy.newInstance(operation));
            } catch (ReflectiveOperationException failure) {
                throw new IllegalStateException("Cannot instantiate the copy of " + loop, failure);
            }
        };
    }

    private static Constructor<?> define(Class<?> loop) {
        // Found by the class's present name, which shading changes.
        try (InputStream bytes = loop.getResourceAsStream("/" + loop.getName().replace('.', '/') + ".class")) {
            Constructor<?> constructor = MethodHandles.privateLookupIn(loop, MethodHandles.lookup())
                    .defineHiddenClass(Objects.requireNonNull(bytes).readAllBytes(), true)
                    .lookupClass()
                    .getDeclaredConstructors()[0];
            constructor.setAccessible(true);
            return constructor;
        } catch (IOException | IllegalAccessException failure) {
            throw new IllegalStateException("Cannot copy " + loop, failure);
        }
    }
}
