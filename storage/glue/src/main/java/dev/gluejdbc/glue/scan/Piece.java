package dev.gluejdbc.glue.scan;

import dev.gluejdbc.formats.ByteRange;
import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.vector.Batch;
import java.util.List;
import java.util.function.Function;

/**
 * The part of a file that becomes one split.
 *
 * @param decoder takes the bytes of each range; a worker calls it
 */
record Piece(DataFile file, List<ByteRange> ranges, Function<List<ByteSlice>, Source<Batch>> decoder) {
    long bytes() {
        return ranges.stream().mapToLong(ByteRange::length).sum();
    }
}
