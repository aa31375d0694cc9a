package dev.gluejdbc.glue.store;

/** Some of a file's bytes, and where in memory they are to go. */
@SuppressWarnings("ArrayRecordComponent") // The array is a place to fill, not a value to compare.
public record Slice(long offset, int length, byte[] target, int targetStart) {

    public long end() {
        return offset + length;
    }
}
