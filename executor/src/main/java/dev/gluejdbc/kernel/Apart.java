package dev.gluejdbc.kernel;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Calls that the JIT does not inline. Left to itself it copies all the loops of a scan or a join into each of the methods that
 * lead to them, and spends most of a young JVM's compile time on those, while the loops wait their turn in slow code.
 *
 * <p>A call costs some ten nanoseconds and an allocation, so it suits a step for a whole batch or page.
 */
public final class Apart {
    /** The JIT cannot see through a method handle that is no constant, and the element of an array is none. */
    private static final MethodHandle[] GET = {findGet()};

    private Apart() {}

    @SuppressWarnings("unchecked") // It is what the supplier gave.
    public static <T extends @Nullable Object> T get(Supplier<T> step) {
        try {
            return (T) (Object) GET[0].invokeExact(step);
        } catch (RuntimeException | Error failure) {
            throw failure;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }

    public static int count(IntSupplier step) {
        return get(step::getAsInt);
    }

    public static void run(Runnable step) {
        get(() -> {
            step.run();
            return step;
        });
    }

    private static MethodHandle findGet() {
        try {
            return MethodHandles.publicLookup().findVirtual(Supplier.class, "get", MethodType.methodType(Object.class));
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Supplier has no get", impossible);
        }
    }
}
