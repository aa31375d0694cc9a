package dev.gluejdbc.glue.store;

import java.util.concurrent.CompletableFuture;

/** A file being written, which nobody sees before it is finished. The arrays that it is given must not change. */
public interface Upload {

    Location location();

    /** Sends the next part, of at least 5 MB. Several may be under way at once. */
    CompletableFuture<?> append(byte[] part);

    /** Sends the last part, and makes the file visible once all have arrived. */
    CompletableFuture<?> finish(byte[] lastPart);

    /** Lets the requests under way end, and then removes every trace of the file, finished or not. */
    CompletableFuture<?> discard();
}
