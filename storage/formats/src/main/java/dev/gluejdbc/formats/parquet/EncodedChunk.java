package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.formats.codec.Codec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;

/** The finished pages of one column chunk, compressed and in memory. */
final class EncodedChunk {
    private final OutputColumn column;
    private final Codec codec;

    /** How many data pages have each encoding. */
    private final Map<Encoding, Integer> pages = new EnumMap<>(Encoding.class);

    /** Headers and bodies, in the file's order. */
    private final List<byte[]> pieces = new ArrayList<>();

    private Statistics statistics = new Statistics();
    private long entries;
    private long plainBytes;
    private long storedBytes;
    private long dictionaryBytes;

    EncodedChunk(OutputColumn column, Codec codec) {
        this.column = column;
        this.codec = codec;
    }

    long storedBytes() {
        return storedBytes;
    }

    /** Pages are of the first version, as every engine reads those. */
    void addPage(ByteSlice plain, int count, Encoding encoding, PageCompressor compressor) {
        pages.merge(encoding, 1, Integer::sum);
        entries += count;
        DataPageHeader details = new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE);
        pieces.addAll(
                compress(plain, new PageHeader().setType(PageType.DATA_PAGE).setData_page_header(details), compressor));
    }

    void setDictionary(ByteSlice plain, int size, PageCompressor compressor) {
        DictionaryPageHeader details = new DictionaryPageHeader(size, Encoding.PLAIN_DICTIONARY);
        long before = storedBytes;
        pieces.addAll(
                0,
                compress(
                        plain,
                        new PageHeader().setType(PageType.DICTIONARY_PAGE).setDictionary_page_header(details),
                        compressor));
        dictionaryBytes = storedBytes - before;
    }

    void setStatistics(Statistics complete) {
        statistics = complete;
    }

    /** Writes the chunk, which starts at the given offset of the file, and returns what the footer is to say of it. */
    ColumnMetaData writeTo(OutputStream output, long offset) throws IOException {
        for (byte[] piece : pieces) {
            output.write(piece);
        }
        ColumnMetaData metadata = new ColumnMetaData(
                column.formatType(),
                Stream.concat(pages.keySet().stream(), Stream.of(Encoding.RLE))
                        .sorted()
                        .toList(),
                column.path(),
                ParquetCodecs.toFormat(codec),
                entries,
                plainBytes,
                storedBytes,
                offset + dictionaryBytes);
        if (dictionaryBytes > 0) {
            metadata.setDictionary_page_offset(offset);
            metadata.addToEncoding_stats(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN_DICTIONARY, 1));
        }
        pages.forEach((encoding, count) ->
                metadata.addToEncoding_stats(new PageEncodingStats(PageType.DATA_PAGE, encoding, count)));
        return metadata.setStatistics(statistics);
    }

    /** Completes the header, and returns it and the body. */
    private List<byte[]> compress(ByteSlice plain, PageHeader header, PageCompressor compressor) {
        byte[] body = compressor.compress(plain);
        CRC32 checksum = new CRC32();
        checksum.update(body);
        header.setUncompressed_page_size(plain.length())
                .setCompressed_page_size(body.length)
                .setCrc((int) checksum.getValue());
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        try {
            Util.writePageHeader(header, encoded);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        plainBytes += encoded.size() + (long) plain.length();
        storedBytes += encoded.size() + (long) body.length;
        return List.of(encoded.toByteArray(), body);
    }
}
