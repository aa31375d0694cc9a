package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.codec.Codec;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.vector.Batch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Writes batches as one Parquet file, a row group at a time. One thread uses it at a time. It holds nothing but heap,
 * so a writer that fails or is no longer wanted can simply be dropped.
 */
public final class ParquetWriter {
    /** A row group is what one thread reads, so even a modest table should have several. */
    static final int MAX_ROW_GROUP_ROWS = 250_000;

    private static final long MAX_ROW_GROUP_BYTES = 64 << 20;
    private static final int ROWS_BETWEEN_SIZE_CHECKS = 16;
    private static final long FOOTER_HEAP_PER_CHUNK = 512;

    /** Readers parse this as "name version number", and distrust the statistics of a writer whose name they cannot. */
    private static final String CREATED_BY = "glue-jdbc version "
            + Objects.requireNonNullElse(ParquetWriter.class.getPackage().getImplementationVersion(), "0.0.0");

    private final OutputColumn[] columns;
    private final OutputStream output;
    private final Codec codec;
    private final OptionalInt level;
    private final List<RowGroup> rowGroups = new ArrayList<>();
    private @Nullable RowGroupWriter current;
    private long writtenBytes;

    /**
     * Refuses a field that Parquet cannot hold, and writes nothing yet.
     *
     * @param level as for {@link Codec#compress}
     */
    public ParquetWriter(List<Field> fields, OutputStream output, Codec codec, OptionalInt level) {
        if (fields.isEmpty()) {
            throw new QueryException(SqlState.INVALID_DEFINITION, "A Parquet file needs at least one column.");
        }
        columns = fields.stream().map(OutputColumn::new).toArray(OutputColumn[]::new);
        this.output = output;
        this.codec = codec;
        this.level = level;
    }

    /** Adds the rows. The batch starts with a column for each field, and any further columns are ignored. */
    public void write(Batch batch) throws IOException {
        for (int row = 0; row < batch.size(); row++) {
            writeRow(batch, row);
        }
    }

    /** About how much heap the writer holds. {@link #flushRowGroup} frees nearly all of it. */
    public long bufferedBytes() {
        return (current == null ? 0 : current.heapBytes()) + FOOTER_HEAP_PER_CHUNK * columns.length * rowGroups.size();
    }

    /** Ends the row group, if one has been started, and writes it to the stream. */
    public void flushRowGroup() throws IOException {
        if (writtenBytes == 0) {
            append(magic());
        }
        if (current != null) {
            RowGroup written = current.writeTo(output, writtenBytes);
            current = null;
            rowGroups.add(written);
            writtenBytes += written.getTotal_compressed_size();
        }
    }

    /** Writes the last rows and the footer. The stream stays open. */
    public void finish() throws IOException {
        flushRowGroup();
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(metadata(), footer);
        append(footer.toByteArray());
        append(ByteBuffer.allocate(ParquetFooter.TRAILER_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(footer.size())
                .put(magic())
                .array());
    }

    private void writeRow(Batch batch, int row) throws IOException {
        if (current == null) {
            current = new RowGroupWriter(columns, codec, level);
        }
        current.write(batch, row);
        int rows = current.rows();
        if (rows == MAX_ROW_GROUP_ROWS
                || (rows % ROWS_BETWEEN_SIZE_CHECKS == 0 && current.storedBytes() >= MAX_ROW_GROUP_BYTES)) {
            flushRowGroup();
        }
    }

    private FileMetaData metadata() {
        List<SchemaElement> schema = new ArrayList<>();
        schema.add(new SchemaElement("schema").setNum_children(columns.length));
        for (OutputColumn column : columns) {
            schema.add(column.schemaElement());
        }
        long rows = rowGroups.stream().mapToLong(RowGroup::getNum_rows).sum();
        return new FileMetaData(1, schema, rows, rowGroups)
                .setCreated_by(CREATED_BY)
                .setColumn_orders(Collections.nCopies(columns.length, ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    }

    private void append(byte[] bytes) throws IOException {
        output.write(bytes);
        writtenBytes += bytes.length;
    }

    private static byte[] magic() {
        return ParquetFooter.MAGIC.getBytes(StandardCharsets.US_ASCII);
    }
}
