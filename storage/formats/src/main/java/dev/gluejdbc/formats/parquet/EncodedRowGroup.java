package dev.gluejdbc.formats.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/** A row group that needs only to be {@linkplain ParquetWriter#append copied to its file}. */
public final class EncodedRowGroup {
    private final int rows;
    private final List<EncodedChunk> chunks;

    EncodedRowGroup(int rows, List<EncodedChunk> chunks) {
        this.rows = rows;
        this.chunks = chunks;
    }

    public int rows() {
        return rows;
    }

    /** What it takes in the file, and until then in the heap. */
    public long bytes() {
        return chunks.stream().mapToLong(EncodedChunk::storedBytes).sum();
    }

    /** Writes the row group, which starts at the given offset of the file, and returns its entry for the footer. */
    RowGroup writeTo(OutputStream output, long offset) throws IOException {
        List<ColumnChunk> entries = new ArrayList<>();
        long plainBytes = 0;
        long position = offset;
        for (EncodedChunk chunk : chunks) {
            ColumnMetaData metadata = chunk.writeTo(output, position);
            // The offset is that of a copy of the metadata outside the footer, and 0 for none.
            entries.add(new ColumnChunk(0).setMeta_data(metadata));
            plainBytes += metadata.getTotal_uncompressed_size();
            position += metadata.getTotal_compressed_size();
        }
        return new RowGroup(entries, plainBytes, rows)
                .setFile_offset(offset)
                .setTotal_compressed_size(position - offset);
    }
}
