package dev.gluejdbc.glue.store;

/**
 * A file as a listing showed it.
 *
 * @param version changes whenever the content does: the ETag, or the time of the last change
 */
public record StoredFile(Location location, long size, String version) {
    /** Roughly the heap that one takes. */
    public static final int HEAP_BYTES = 400;
}
