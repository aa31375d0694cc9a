package dev.gluejdbc.function.loop;

import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import java.util.List;
import java.util.Optional;

/** See {@link Kernels#optimistic}. Each pass is a loop simple enough for the JIT to vectorize. */
final class OptimisticKernel implements Kernel {
    private final Kernel unchecked;
    private final Kernels.MagnitudeTest safe;
    private final Kernel checked;
    private final List<Optional<Object>> constants;

    OptimisticKernel(Kernel unchecked, Kernels.MagnitudeTest safe, Kernel checked, List<Optional<Object>> constants) {
        this.unchecked = unchecked;
        this.safe = safe;
        this.checked = checked;
        this.constants = constants;
    }

    @Override
    public void apply(FlatVector[] arguments, FlatVector result, int count) {
        if (!tryOverNullSlots(arguments, result, count)) {
            checked.apply(arguments, result, count);
        }
    }

    @Override
    public boolean tryOverNullSlots(FlatVector[] arguments, FlatVector result, int count) {
        boolean small = safe.test(magnitude(arguments, 0, count), magnitude(arguments, 1, count));
        if (small) {
            unchecked.apply(arguments, result, count);
        }
        return small;
    }

    /** At least the largest absolute value, and at most twice that. */
    private double magnitude(FlatVector[] arguments, int index, int count) {
        long[] values = ((LongVector) arguments[index]).values();
        int distinct = constants.get(index).isPresent() ? Math.min(count, 1) : count;
        long bits = 0;
        for (int row = 0; row < distinct; row++) {
            bits |= values[row] ^ (values[row] >> 63);
        }
        return bits + 1.0;
    }
}
