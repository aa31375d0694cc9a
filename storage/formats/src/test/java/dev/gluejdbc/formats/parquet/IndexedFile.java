package dev.gluejdbc.formats.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.apache.parquet.format.BloomFilterAlgorithm;
import org.apache.parquet.format.BloomFilterCompression;
import org.apache.parquet.format.BloomFilterHash;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.SplitBlockAlgorithm;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Uncompressed;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.XxHash;
import org.apache.parquet.io.api.Binary;

/**
 * Builds a file of one row group with page indexes and Bloom filters, neither of which our writer produces. As Arrow does, it
 * leaves NaN out of the bounds; as Spark does, it shortens those of text.
 */
final class IndexedFile {
    private static final int BOUND_BYTES = 4;

    private final ByteArrayOutputStream file = new ByteArrayOutputStream();
    private final List<SchemaElement> schema = new ArrayList<>(List.of(new SchemaElement("schema")));
    private final List<ColumnChunk> chunks = new ArrayList<>();
    private final int rows;
    private Consumer<ColumnIndex> indexEdit = index -> {};

    IndexedFile(int rows) {
        this.rows = rows;
        file.writeBytes(ParquetFooter.MAGIC.getBytes(UTF_8));
    }

    /** Changes the column indexes that are written from now on. */
    IndexedFile editing(Consumer<ColumnIndex> edit) {
        indexEdit = edit;
        return this;
    }

    /**
     * Adds an optional column of Integers, Longs, Doubles or Strings.
     *
     * @param dictionaryRows how many of the first rows are in pages that use a dictionary
     */
    IndexedFile column(String name, Type type, int pageRows, int dictionaryRows, IntFunction<Object> valueOf)
            throws IOException {
        schema.add(new SchemaElement(name)
                .setType(type)
                .setRepetition_type(FieldRepetitionType.OPTIONAL)
                .setConverted_type(type == Type.BYTE_ARRAY ? ConvertedType.UTF8 : null));
        List<Object> values = IntStream.range(0, rows).mapToObj(valueOf).toList();
        ColumnMetaData chunk =
                new ColumnMetaData(type, List.of(), List.of(name), CompressionCodec.UNCOMPRESSED, rows, 0, 0, 0);
        int start = file.size();
        List<Object> entries =
                present(values.subList(0, dictionaryRows)).distinct().toList();
        if (dictionaryRows > 0) {
            chunk.setDictionary_page_offset(start);
            write(
                    new PageHeader()
                            .setType(PageType.DICTIONARY_PAGE)
                            .setDictionary_page_header(new DictionaryPageHeader(entries.size(), Encoding.PLAIN)),
                    plain(entries));
        }
        chunk.setData_page_offset(file.size());

        OffsetIndex offsets = new OffsetIndex(new ArrayList<>());
        ColumnIndex bounds = new ColumnIndex().setBoundary_order(BoundaryOrder.UNORDERED);
        for (int first = 0; first < rows; first += pageRows) {
            List<Object> page = values.subList(first, Math.min(rows, first + pageRows));
            int offset = file.size();
            Encoding encoding = first < dictionaryRows ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
            writePage(page, encoding, entries);
            chunk.addToEncoding_stats(new PageEncodingStats(PageType.DATA_PAGE, encoding, 1));
            offsets.addToPage_locations(new PageLocation(offset, file.size() - offset, first));
            bounds.addToNull_pages(present(page).findAny().isEmpty());
            bounds.addToNull_counts(page.size() - present(page).count());
            bounds.addToMin_values(ByteBuffer.wrap(bound(page, false)));
            bounds.addToMax_values(ByteBuffer.wrap(bound(page, true)));
        }
        chunk.setTotal_compressed_size(file.size() - start)
                .setTotal_uncompressed_size(file.size() - start)
                .setStatistics(
                        new Statistics().setMin_value(bound(values, false)).setMax_value(bound(values, true)));
        writeBloomFilter(chunk, values);

        indexEdit.accept(bounds);
        ColumnChunk located = new ColumnChunk(start).setMeta_data(chunk).setColumn_index_offset(file.size());
        Util.writeColumnIndex(bounds, file);
        located.setColumn_index_length(file.size() - (int) located.getColumn_index_offset())
                .setOffset_index_offset(file.size());
        Util.writeOffsetIndex(offsets, file);
        chunks.add(located.setOffset_index_length(file.size() - (int) located.getOffset_index_offset()));
        return this;
    }

    byte[] build() throws IOException {
        schema.get(0).setNum_children(chunks.size());
        return HandmadeFile.finish(
                file.toByteArray(),
                new FileMetaData(1, schema, rows, List.of(new RowGroup(chunks, file.size(), rows))));
    }

    private void writePage(List<Object> page, Encoding encoding, List<Object> entries) throws IOException {
        ValuesWriter levels = new RunLengthBitPackingHybridValuesWriter(1, 64, 1 << 20, HandmadeFile.HEAP);
        page.forEach(value -> levels.writeInteger(value == null ? 0 : 1));
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        levels.getBytes().writeAllTo(body);
        if (encoding == Encoding.PLAIN) {
            body.write(plain(present(page).toList()));
        } else {
            RunLengthBitPackingHybridEncoder ids =
                    new RunLengthBitPackingHybridEncoder(Short.SIZE, 64, 1 << 20, HandmadeFile.HEAP);
            for (Object value : present(page).toList()) {
                ids.writeInt(entries.indexOf(value));
            }
            body.write(Short.SIZE);
            ids.toBytes().writeAllTo(body);
        }
        write(
                new PageHeader()
                        .setType(PageType.DATA_PAGE)
                        .setData_page_header(new DataPageHeader(page.size(), encoding, Encoding.RLE, Encoding.RLE)),
                body.toByteArray());
    }

    private void write(PageHeader header, byte[] body) throws IOException {
        Util.writePageHeader(header.setCompressed_page_size(body.length).setUncompressed_page_size(body.length), file);
        file.write(body);
    }

    /** By the library's code, and without a length, as it was written until version 1.14. */
    private void writeBloomFilter(ColumnMetaData chunk, List<Object> values) throws IOException {
        BlockSplitBloomFilter filter = new BlockSplitBloomFilter(1 << 14);
        present(values).forEach(value -> filter.insertHash(filter.hash(Binary.fromConstantByteArray(bytesOf(value)))));
        chunk.setBloom_filter_offset(file.size());
        Util.writeBloomFilterHeader(
                new BloomFilterHeader(
                        filter.getBitsetSize(),
                        BloomFilterAlgorithm.BLOCK(new SplitBlockAlgorithm()),
                        BloomFilterHash.XXHASH(new XxHash()),
                        BloomFilterCompression.UNCOMPRESSED(new Uncompressed())),
                file);
        filter.writeTo(file);
    }

    private static Stream<Object> present(List<Object> values) {
        return values.stream().filter(Objects::nonNull);
    }

    @SuppressWarnings("unchecked") // A column's values are of one comparable class.
    private static byte[] bound(List<Object> values, boolean isUpper) {
        Comparator<Object> ascending = (left, right) -> ((Comparable<Object>) left).compareTo(right);
        Object extreme = present(values)
                .filter(value -> !value.equals(Double.NaN))
                .min(isUpper ? ascending.reversed() : ascending)
                .orElse("");
        byte[] bytes = bytesOf(extreme);
        if (extreme instanceof String && bytes.length > BOUND_BYTES) {
            bytes = Arrays.copyOf(bytes, BOUND_BYTES);
            bytes[BOUND_BYTES - 1] += (byte) (isUpper ? 1 : 0);
        }
        return bytes;
    }

    private static byte[] plain(List<Object> values) {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        for (Object value : values) {
            if (value instanceof String) {
                plain.writeBytes(bytesOf(bytesOf(value).length));
            }
            plain.writeBytes(bytesOf(value));
        }
        return plain.toByteArray();
    }

    /** A text's characters are its bytes, so that it can be invalid. */
    private static byte[] bytesOf(Object value) {
        if (value instanceof String text) {
            return text.getBytes(ISO_8859_1);
        }
        return value instanceof Integer number
                ? HandmadeFile.littleEndian(Integer.BYTES).putInt(number).array()
                : HandmadeFile.littleEndian(Long.BYTES)
                        .putLong(value instanceof Double real ? Double.doubleToLongBits(real) : (Long) value)
                        .array();
    }
}
