package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/**
 * A sink whose state is built up apart by each worker and merged afterwards. A split borrows an idle state, so there
 * are no more states than splits ever open at once, and each sees its splits in order.
 */
public final class PooledSink<S extends PooledSink.State> implements Sink {
    public interface State {
        /** Takes a batch of the split with the given number. */
        void add(Batch batch, int split);
    }

    private final Supplier<S> factory;
    private final List<S> states = new ArrayList<>();
    private final Queue<S> idle = new ConcurrentLinkedQueue<>();
    private int splits;

    public PooledSink(Supplier<S> factory) {
        this.factory = factory;
    }

    @Override
    public Intake open() {
        S state = borrow();
        int split = splits++;
        return new Intake() {
            @Override
            public void add(Batch batch) {
                state.add(batch, split);
            }

            @Override
            public void finish() {
                idle.add(state);
            }
        };
    }

    /** At least one, even if there was no split. To be called when the input has ended. */
    public List<S> states() {
        if (states.isEmpty()) {
            states.add(factory.get());
        }
        return states;
    }

    private S borrow() {
        S state = idle.poll();
        if (state == null) {
            state = factory.get();
            states.add(state);
        }
        return state;
    }
}
