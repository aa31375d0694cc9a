package dev.gluejdbc.glue.scan;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What one scan needs to know of a file format. */
interface FileReader extends AutoCloseable {
    /** The pieces of the file that may hold wanted rows, in order. */
    CompletableFuture<List<Piece>> plan(DataFile file);

    @Override
    void close();
}
