package dev.gluejdbc.glue.store;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A file being written, which nobody sees before it is finished. The arrays that it is given must not change. */
public interface Upload {

    Location location();

    /** Sends the next part, of at least 5 MB. Several may be under way at once. */
    CompletableFuture<?> append(byte[] part);

    /**
     * Sends the last part, and makes the file visible once all have arrived. A local file that replaces none stays under
     * its {@linkplain LocalStore#hiddenNameOf hidden name}.
     */
    CompletableFuture<?> finish(byte[] lastPart);

    /** Starts or repeats no further request that writes. */
    default void stop() {}

    /** Lets the requests under way end, and then removes every trace of the file, finished or not. */
    CompletableFuture<?> discard();

    /** What the user should know about a file that is finished. */
    default Optional<String> warning() {
        return Optional.empty();
    }
}
