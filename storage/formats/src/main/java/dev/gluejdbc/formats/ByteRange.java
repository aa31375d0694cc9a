package dev.gluejdbc.formats;

/** A part of a file. */
public record ByteRange(long offset, int length) {
    public long end() {
        return offset + length;
    }
}
