package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.formats.codec.Codec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.statistics.geospatial.GeospatialStatistics;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.internal.column.columnindex.BinaryTruncator;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;

/** Compresses the pages that parquet-column makes of one column chunk, and holds them until the row group is full. */
final class ChunkWriter implements PageWriter {
    /** Longer strings are shortened in the statistics, or a column of documents would swell the footer. */
    private static final int MAX_BOUND_BYTES = 64;

    private final PrimitiveType type;
    private final Codec codec;
    private final OptionalInt level;
    private final Statistics<?> statistics;
    private final Set<org.apache.parquet.format.Encoding> encodings =
            EnumSet.noneOf(org.apache.parquet.format.Encoding.class);

    /** Headers and bodies, in the file's order. */
    private final Deque<byte[]> pieces = new ArrayDeque<>();

    private long values;
    private long plainBytes;
    private long storedBytes;
    private long dictionaryBytes;

    ChunkWriter(PrimitiveType type, Codec codec, OptionalInt level) {
        this.type = type;
        this.codec = codec;
        this.level = level;
        statistics = Statistics.createStats(type);
    }

    /** Writes the chunk, which starts at the given offset of the file, and returns what the footer is to say of it. */
    ColumnMetaData writeTo(OutputStream output, long offset, SchemaElement element, long nans) throws IOException {
        for (byte[] piece : pieces) {
            output.write(piece);
        }
        ColumnMetaData metadata = new ColumnMetaData(
                element.getType(),
                List.copyOf(encodings),
                List.of(element.getName()),
                ParquetCodecs.toFormat(codec),
                values,
                plainBytes,
                storedBytes,
                offset + dictionaryBytes);
        if (dictionaryBytes > 0) {
            metadata.setDictionary_page_offset(offset);
        }
        return metadata.setStatistics(footerStatistics(nans));
    }

    @Override
    public void writeDictionaryPage(DictionaryPage page) throws IOException {
        PageHeader header = new PageHeader()
                .setType(PageType.DICTIONARY_PAGE)
                .setDictionary_page_header(new DictionaryPageHeader(page.getDictionarySize(), use(page.getEncoding())));
        long before = storedBytes;
        byte[] body = compress(page.getBytes(), header);
        pieces.addFirst(body);
        pieces.addFirst(encode(header));
        dictionaryBytes = storedBytes - before;
    }

    @Override
    public void writePage(
            BytesInput bytes,
            int valueCount,
            int rowCount,
            Statistics<?> pageStatistics,
            SizeStatistics sizes,
            GeospatialStatistics shapes,
            Encoding repetitions,
            Encoding definitions,
            Encoding encoding)
            throws IOException {
        writePage(bytes, valueCount, rowCount, pageStatistics, repetitions, definitions, encoding);
    }

    @Override
    public void writePage(
            BytesInput bytes,
            int valueCount,
            int rowCount,
            Statistics<?> pageStatistics,
            Encoding repetitions,
            Encoding definitions,
            Encoding encoding)
            throws IOException {
        // A flat column has no repetition levels, but some readers refuse a page that names any encoding but RLE.
        PageHeader header = new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(
                        new DataPageHeader(valueCount, use(encoding), use(definitions), use(Encoding.RLE)));
        byte[] body = compress(bytes, header);
        pieces.addLast(encode(header));
        pieces.addLast(body);
        values += valueCount;
        statistics.mergeStatistics(pageStatistics);
    }

    @Override
    @SuppressWarnings("deprecation") // The interface still demands it.
    public void writePage(
            BytesInput bytes,
            int valueCount,
            Statistics<?> pageStatistics,
            Encoding repetitions,
            Encoding definitions,
            Encoding encoding)
            throws IOException {
        writePage(bytes, valueCount, valueCount, pageStatistics, repetitions, definitions, encoding);
    }

    @Override
    public void writePageV2(
            int rowCount,
            int nullCount,
            int valueCount,
            BytesInput repetitions,
            BytesInput definitions,
            Encoding encoding,
            BytesInput data,
            Statistics<?> pageStatistics) {
        throw new IllegalStateException("Only pages of the first version are asked for, as every engine reads those.");
    }

    @Override
    public long getMemSize() {
        return storedBytes;
    }

    @Override
    public long allocatedSize() {
        return storedBytes;
    }

    @Override
    public String memUsageString(String prefix) {
        return prefix + " " + storedBytes + " bytes of pages";
    }

    private org.apache.parquet.format.Encoding use(Encoding encoding) {
        org.apache.parquet.format.Encoding named = org.apache.parquet.format.Encoding.valueOf(encoding.name());
        encodings.add(named);
        return named;
    }

    /** Returns the page's body, and completes its header. */
    private byte[] compress(BytesInput bytes, PageHeader header) throws IOException {
        ByteArrayOutputStream plain = new ByteArrayOutputStream(Math.toIntExact(bytes.size()));
        bytes.writeAllTo(plain);
        byte[] body = codec.compress(plain.toByteArray(), level);
        CRC32 checksum = new CRC32();
        checksum.update(body);
        header.setUncompressed_page_size(plain.size())
                .setCompressed_page_size(body.length)
                .setCrc((int) checksum.getValue());
        plainBytes += plain.size();
        storedBytes += body.length;
        return body;
    }

    private byte[] encode(PageHeader header) throws IOException {
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        Util.writePageHeader(header, encoded);
        plainBytes += encoded.size();
        storedBytes += encoded.size();
        return encoded.toByteArray();
    }

    private org.apache.parquet.format.Statistics footerStatistics(long nans) {
        org.apache.parquet.format.Statistics footer =
                new org.apache.parquet.format.Statistics().setNull_count(statistics.getNumNulls());
        PrimitiveType.PrimitiveTypeName physical = type.getPrimitiveTypeName();
        if (physical == PrimitiveType.PrimitiveTypeName.FLOAT || physical == PrimitiveType.PrimitiveTypeName.DOUBLE) {
            footer.setNan_count(nans);
        }
        // A reader that does not know the count of NaNs would skip them by any bounds that leave them out.
        if (!statistics.hasNonNullValue() || nans > 0) {
            return footer;
        }
        byte[] min = statistics.getMinBytes();
        byte[] max = statistics.getMaxBytes();
        if (physical != PrimitiveType.PrimitiveTypeName.BINARY) {
            return footer.setMin_value(min).setMax_value(max);
        }
        BinaryTruncator truncator = BinaryTruncator.getTruncator(type);
        return footer.setMin_value(truncator
                        .truncateMin(Binary.fromConstantByteArray(min), MAX_BOUND_BYTES)
                        .getBytes())
                .setMax_value(truncator
                        .truncateMax(Binary.fromConstantByteArray(max), MAX_BOUND_BYTES)
                        .getBytes())
                .setIs_min_value_exact(min.length <= MAX_BOUND_BYTES)
                .setIs_max_value_exact(max.length <= MAX_BOUND_BYTES);
    }
}
