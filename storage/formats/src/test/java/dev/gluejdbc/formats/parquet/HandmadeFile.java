package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.formats.codec.Codec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.bitpacking.BitPackingValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** Builds a file of one optional column, {@code c}, for the layouts that neither DuckDB nor our writer produces. */
final class HandmadeFile {
    static final HeapByteBufferAllocator HEAP = new HeapByteBufferAllocator();

    private final SchemaElement element;
    private final ByteArrayOutputStream pages = new ByteArrayOutputStream();
    private int rows;

    enum Layout {
        FIRST_VERSION,
        FIRST_VERSION_WITH_PACKED_LEVELS,
        SECOND_VERSION,
        SECOND_VERSION_NOT_COMPRESSED
    }

    HandmadeFile(Type type, Consumer<SchemaElement> annotate) {
        element = new SchemaElement("c").setType(type).setRepetition_type(FieldRepetitionType.OPTIONAL);
        annotate.accept(element);
    }

    /** A page of PLAIN values without NULLs. */
    HandmadeFile page(int count, byte[] values) throws IOException {
        return page(Layout.FIRST_VERSION, Collections.nCopies(count, true), Encoding.PLAIN, values);
    }

    HandmadeFile page(Layout layout, List<Boolean> present, Encoding encoding, byte[] values) throws IOException {
        boolean packed = layout == Layout.FIRST_VERSION_WITH_PACKED_LEVELS;
        ValuesWriter levelWriter = packed
                ? new BitPackingValuesWriter(1, 64, 1 << 20, HEAP)
                : new RunLengthBitPackingHybridValuesWriter(1, 64, 1 << 20, HEAP);
        present.forEach(isPresent -> levelWriter.writeInteger(isPresent ? 1 : 0));
        byte[] levels = bytes(levelWriter.getBytes());
        PageHeader header = new PageHeader();
        byte[] body;
        if (layout == Layout.FIRST_VERSION || packed) {
            Encoding levelEncoding = packed ? Encoding.BIT_PACKED : Encoding.RLE;
            header.setType(PageType.DATA_PAGE)
                    .setData_page_header(new DataPageHeader(present.size(), encoding, levelEncoding, Encoding.RLE));
            body = snappy(join(levels, values));
        } else {
            levels = Arrays.copyOfRange(levels, Integer.BYTES, levels.length);
            int nulls = Collections.frequency(present, false);
            boolean compressed = layout == Layout.SECOND_VERSION;
            header.setType(PageType.DATA_PAGE_V2)
                    .setData_page_header_v2(
                            new DataPageHeaderV2(present.size(), nulls, present.size(), encoding, levels.length, 0)
                                    .setIs_compressed(compressed));
            body = join(levels, compressed ? snappy(values) : values);
        }
        header.setUncompressed_page_size(levels.length + values.length).setCompressed_page_size(body.length);
        Util.writePageHeader(header, pages);
        pages.write(body);
        rows += present.size();
        return this;
    }

    byte[] build() throws IOException {
        ColumnMetaData chunk = new ColumnMetaData(
                element.getType(), List.of(), List.of("c"), CompressionCodec.SNAPPY, rows, 1 << 24, pages.size(), 4);
        FileMetaData footer = new FileMetaData(
                1,
                List.of(new SchemaElement("schema").setNum_children(1), element),
                rows,
                List.of(new RowGroup(List.of(new ColumnChunk(4).setMeta_data(chunk)), pages.size(), rows)));
        return finish(join("PAR1".getBytes(StandardCharsets.US_ASCII), pages.toByteArray()), footer);
    }

    /** Any file, with its footer changed. */
    static byte[] editFooter(byte[] file, Consumer<FileMetaData> edit) throws IOException {
        int start = file.length - ParquetFooter.tailLength("", file.length, ByteSlice.of(file));
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(file, start, file.length - start));
        edit.accept(footer);
        return finish(Arrays.copyOf(file, start), footer);
    }

    /** Any file, with the metadata of its first column chunk changed. */
    static byte[] editChunk(byte[] file, Consumer<ColumnMetaData> edit) throws IOException {
        return editFooter(
                file,
                footer -> edit.accept(
                        footer.getRow_groups().get(0).getColumns().get(0).getMeta_data()));
    }

    /** A file of one column chunk, with the header of its first page changed. */
    static byte[] editPage(byte[] file, Consumer<PageHeader> edit) throws IOException {
        ByteArrayInputStream rest = new ByteArrayInputStream(file);
        ByteArrayOutputStream edited = new ByteArrayOutputStream();
        edited.write(rest.readNBytes(ParquetFooter.MAGIC.length()));
        PageHeader header = Util.readPageHeader(rest);
        edit.accept(header);
        Util.writePageHeader(header, edited);
        rest.transferTo(edited);
        return editChunk(
                edited.toByteArray(),
                chunk ->
                        chunk.setTotal_compressed_size(chunk.getTotal_compressed_size() + edited.size() - file.length));
    }

    static byte[] bytes(BytesInput input) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        input.writeAllTo(bytes);
        return bytes.toByteArray();
    }

    static ByteBuffer littleEndian(int length) {
        return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    }

    static byte[] finish(byte[] data, FileMetaData footer) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(data);
        Util.writeFileMetaData(footer, file);
        file.write(littleEndian(Integer.BYTES).putInt(file.size() - data.length).array());
        file.write(data, 0, 4);
        return file.toByteArray();
    }

    private static byte[] snappy(byte[] plain) {
        return Codec.SNAPPY.compress(plain, OptionalInt.empty());
    }

    private static byte[] join(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }
}
