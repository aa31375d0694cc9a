package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.vector.Batch;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A step between a source and a sink. Each worker has its own. */
public interface Operator {
    /** Takes a batch, which stays valid until {@link #next} has returned null. */
    void accept(Batch batch);

    /** The next batch that the accepted one gives, or null when it is used up. An empty batch means "ask again". */
    @Nullable
    Batch next();

    /** An operator that gives one batch, perhaps empty, for each that it takes. */
    static Operator mapping(UnaryOperator<Batch> function) {
        return new Operator() {
            private @Nullable Batch input;

            @Override
            public void accept(Batch batch) {
                input = batch;
            }

            @Override
            public @Nullable Batch next() {
                Batch batch = input;
                input = null;
                return batch == null ? null : function.apply(batch);
            }
        };
    }
}
