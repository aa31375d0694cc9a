package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.formats.codec.Codec;
import dev.gluejdbc.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.schema.MessageType;

/** The row group being written, encoded and in memory. */
final class RowGroupWriter {
    /** Sizes are checked often at first, since a hundred rows of large values could already fill the heap. */
    private static final ParquetProperties PROPERTIES = ParquetProperties.builder()
            .withWriterVersion(ParquetProperties.WriterVersion.PARQUET_1_0)
            .withSizeStatisticsEnabled(false)
            .withMinRowCountForPageSizeCheck(8)
            .withMaxRowCountForPageSizeCheck(1000)
            .build();

    /** What parquet-column's encoders take before they are given a value. */
    private static final long BYTES_PER_COLUMN = 8 * 1024;

    /** It reports a dictionary by the bytes of its values, and leaves out the hash table that holds them. */
    private static final long HEAP_PER_REPORTED_BYTE = 3;

    private final OutputColumn[] columns;
    private final ChunkWriter[] chunks;
    private final ColumnWriter[] writers;
    private final ColumnWriteStore store;
    private int rows;

    RowGroupWriter(OutputColumn[] columns, Codec codec, OptionalInt level) {
        this.columns = columns;
        List<org.apache.parquet.schema.Type> types = new ArrayList<>();
        for (OutputColumn column : columns) {
            types.add(column.primitiveType(Integer.toString(types.size())));
        }
        MessageType schema = new MessageType("schema", types);
        List<ColumnDescriptor> descriptors = schema.getColumns();
        chunks = descriptors.stream()
                .map(descriptor -> new ChunkWriter(descriptor.getPrimitiveType(), codec, level))
                .toArray(ChunkWriter[]::new);
        store = PROPERTIES.newColumnWriteStore(
                schema, descriptor -> chunks[Integer.parseInt(descriptor.getPath()[0])]);
        writers = descriptors.stream().map(store::getColumnWriter).toArray(ColumnWriter[]::new);
    }

    void write(Batch batch, int row) {
        for (int column = 0; column < columns.length; column++) {
            columns[column].write(batch.column(column), row, writers[column]);
        }
        store.endRecord();
        rows++;
    }

    int rows() {
        return rows;
    }

    /** The size of the pages that are complete. */
    long storedBytes() {
        long total = 0;
        for (ChunkWriter chunk : chunks) {
            total += chunk.allocatedSize();
        }
        return total;
    }

    long heapBytes() {
        long stored = storedBytes();
        return stored + HEAP_PER_REPORTED_BYTE * (store.getAllocatedSize() - stored) + BYTES_PER_COLUMN * chunks.length;
    }

    /** Writes the row group, which starts at the given offset of the file, and returns its entry for the footer. */
    RowGroup writeTo(OutputStream output, long offset) throws IOException {
        store.flush();
        List<ColumnChunk> entries = new ArrayList<>();
        long plainBytes = 0;
        long position = offset;
        for (int index = 0; index < chunks.length; index++) {
            OutputColumn column = columns[index];
            ColumnMetaData metadata =
                    chunks[index].writeTo(output, position, column.schemaElement(), column.takeNanCount());
            entries.add(new ColumnChunk(position).setMeta_data(metadata));
            plainBytes += metadata.getTotal_uncompressed_size();
            position += metadata.getTotal_compressed_size();
        }
        return new RowGroup(entries, plainBytes, rows)
                .setFile_offset(offset)
                .setTotal_compressed_size(position - offset);
    }
}
