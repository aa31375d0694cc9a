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

    /** Done when the next step of an operator may take its memory. That is at once, unless nobody is reading. */
    default CompletableFuture<Void> nextTurn() {
        return CompletableFuture.completedFuture(null);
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

        /** The split has rested, so nothing may refer to its batches any more. */
        default void noteRested() {}

        /** The split cannot rest yet. True if it may go on for a step despite the back pressure, and be asked again. */
        default boolean overflows() {
            return false;
        }

        /** False once the rest of this split is of no use. */
        default boolean wantsMore() {
            return true;
        }

        default void finish() {}
    }
}
