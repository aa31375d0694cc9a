package dev.gluejdbc.formats;

import java.util.List;

/** A part of a file. */
public record ByteRange(long offset, int length) {
    public long end() {
        return offset + length;
    }

    public static long bytesOf(List<ByteRange> ranges) {
        return ranges.stream().mapToLong(ByteRange::length).sum();
    }
}
