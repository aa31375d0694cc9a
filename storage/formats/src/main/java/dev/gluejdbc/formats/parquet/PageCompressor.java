package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.formats.codec.Codec;
import io.airlift.compress.snappy.SnappyCompressor;
import java.util.Arrays;
import java.util.OptionalInt;

/** Compresses the pages of a row group. Snappy is so quick that a new table and buffer for each page would slow it. */
final class PageCompressor {
    private final Codec codec;
    private final OptionalInt level;
    private final SnappyCompressor snappy = new SnappyCompressor();
    private final ByteSink block = new ByteSink();

    PageCompressor(Codec codec, OptionalInt level) {
        this.codec = codec;
        this.level = level;
    }

    Codec codec() {
        return codec;
    }

    byte[] compress(ByteSlice page) {
        if (codec != Codec.SNAPPY) {
            return codec.compress(page, level);
        }
        block.clear();
        block.allocate(snappy.maxCompressedLength(page.length()));
        int length = snappy.compress(page.array(), page.offset(), page.length(), block.data(), 0, block.size());
        return Arrays.copyOf(block.data(), length);
    }
}
