package dev.gluejdbc.glue.store;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.time.Instant;
import java.util.Optional;

/**
 * A file as a listing showed it.
 *
 * @param version changes whenever the content does: the ETag, or a local file's inode and time of last change. It is empty if the
 *     server sends no ETag.
 */
public record StoredFile(Location location, long size, String version, Optional<Instant> modified) {
    /** Roughly the heap that one takes. */
    public static final int HEAP_BYTES = 400;

    /** Whether it only stands for a directory, as S3's console and Hadoop write them. */
    public boolean isFolderMarker() {
        return location.path().endsWith("/") || location.path().endsWith("_$folder$");
    }

    /** The failure of a statement that finds another version in this one's place, or none. */
    public QueryException changed() {
        return new QueryException(
                SqlState.CONCURRENT_CHANGE,
                "Cannot read %s: the file changed or was deleted after it was listed. Run the statement again."
                        .formatted(location));
    }
}
