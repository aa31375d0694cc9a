package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.ByteRange;
import dev.gluejdbc.formats.codec.Codec;
import java.util.Optional;
import org.apache.parquet.format.CompressionCodec;

/**
 * What reading a column chunk needs of its metadata. It does not keep the footer alive.
 *
 * @param entries how many pairs of levels it has: one for each value, each NULL and each empty list
 * @param dataPages 1 if the footer does not say
 * @param dictionaryBytes as stored; 0 if the footer shows no dictionary
 */
record ChunkLayout(
        LeafColumn column,
        ByteRange range,
        long entries,
        int codecNumber,
        long plainBytes,
        int dataPages,
        int dictionaryBytes) {
    /** The record and its range, and the references to them. */
    static final int HEAP_BYTES = 96;

    /** The page, and twice as much for finding and holding its entries. */
    private static final int HEAP_PER_DICTIONARY_BYTE = 3;

    Codec codec() {
        CompressionCodec named = CompressionCodec.findByValue(codecNumber);
        return Optional.ofNullable(named)
                .flatMap(ParquetCodecs::fromFormat)
                .orElseThrow(() -> new QueryException(
                        SqlState.NOT_SUPPORTED,
                        "Compression %s is not supported. Rewrite the file with SNAPPY, GZIP, ZSTD or LZ4_RAW."
                                .formatted(named == null ? "number " + codecNumber : named)));
    }

    /** A guess at the largest page as it is stored: pages differ, so it is twice the average. */
    long storedPageBytes() {
        long data = (long) range.length() - dictionaryBytes;
        return Math.max(dictionaryBytes, Math.min(data, 2 * data / dataPages));
    }

    /** A guess at what the dictionary and one page take once they are decoded. */
    long decodedBytes() {
        double expansion = Math.max(1, (double) plainBytes / range.length());
        double levels = column.isRepeated() ? 2.0 * entries / dataPages : 0;
        double bytes = expansion * (storedPageBytes() + (double) HEAP_PER_DICTIONARY_BYTE * dictionaryBytes) + levels;
        return (long) Math.min(bytes, Integer.MAX_VALUE);
    }
}
