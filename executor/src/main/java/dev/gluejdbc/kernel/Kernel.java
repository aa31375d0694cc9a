package dev.gluejdbc.kernel;

import dev.gluejdbc.vector.FlatVector;
import java.util.List;
import java.util.Optional;

/** Computes a scalar function for a run of rows. One thread uses an instance, so it may keep scratch space. */
@FunctionalInterface
public interface Kernel {
    /**
     * Writes rows 0 to {@code count - 1} of {@code result}, which has been reset. The count may exceed a batch when the
     * arguments are the elements of lists.
     *
     * <p>Unless the function {@linkplain ScalarFunction.Trait#SEES_NULLS sees NULLs}, the caller deals with them and the
     * kernel ignores the masks. Such a kernel is given the slots of NULL rows only if it cannot fail and all its
     * arguments and its result are longs or doubles.
     */
    void apply(FlatVector[] arguments, FlatVector result, int count);

    /** The same for arguments that have NULLs, if what their slots hold can do no harm. Otherwise it does nothing and returns false. */
    default boolean tryOverNullSlots(FlatVector[] arguments, FlatVector result, int count) {
        return false;
    }

    /** Makes a kernel for one thread. */
    @FunctionalInterface
    interface Factory {
        /**
         * Lets a kernel prepare, say, a pattern once.
         *
         * @param constants the boxed value of each argument that is the same in all rows and not NULL
         */
        Kernel create(List<Optional<Object>> constants);
    }
}
