package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.vector.Batch;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The end of one or more pipelines that run one after the other. */
public interface Sink {
    /** Starts a split. Calls come one at a time, in the order of the splits. */
    Intake open();

    /** False once the splits that are already open are certain to be enough. */
    default boolean wantsMoreSplits() {
        return true;
    }

    /** Whether it is certain to want every row, however many there are. */
    default boolean takesAll() {
        return true;
    }

    /** Takes the batches of one split. */
    interface Intake {
        void add(Batch batch);

        /** A future to wait for before the next batch is made, or null to go on. */
        default @Nullable CompletableFuture<?> backPressure() {
            return null;
        }

        /** True, once, when the back pressure is likely to last and the split should {@linkplain dev.gluejdbc.spi.Source#rest rest}. */
        default boolean asksForRest() {
            return false;
        }

        /** False once the rest of this split is of no use. */
        default boolean wantsMore() {
            return true;
        }

        default void finish() {}
    }
}
