package dev.gluejdbc.vector;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A member of structs or the elements of lists, which may be a dictionary. It is made flat only if someone needs it so,
 * and then once. Like a batch, it is for one thread, and valid until it is next set.
 */
public final class DeferredVector {
    private final Gatherer gatherer;
    private @Nullable Vector values;
    private int count;
    private @Nullable FlatVector flat;

    /** @param buffer gives the vector in which to make it flat */
    public DeferredVector(Supplier<FlatVector> buffer) {
        gatherer = new Gatherer(buffer);
    }

    public DeferredVector set(Vector values, int count) {
        this.values = values;
        this.count = count;
        flat = null;
        return this;
    }

    public FlatVector flat() {
        if (flat == null) {
            flat = gatherer.flatten(asGiven(), count);
        }
        return flat;
    }

    Vector asGiven() {
        return Objects.requireNonNull(values);
    }

    /** Becomes the listed rows of another. */
    DeferredVector gather(DeferredVector source, int[] rows, int size) {
        return set(gatherer.gather(source.asGiven(), rows, size), size);
    }
}
