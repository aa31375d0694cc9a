package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.formats.codec.Codec;
import dev.gluejdbc.vector.Batch;
import java.util.List;
import java.util.OptionalInt;

/**
 * Encodes and compresses one row group in memory, for one thread at a time. It knows nothing of its place in the file,
 * so any number can work side by side.
 */
public final class RowGroupEncoder {

    private final List<ChunkWriter> chunks;
    private final Shredder shredder;
    private int rows;

    RowGroupEncoder(OutputSchema schema, Codec codec, OptionalInt level) {
        ByteSink page = new ByteSink();
        PageCompressor compressor = new PageCompressor(codec, level);
        chunks = schema.leaves().stream()
                .map(leaf -> new ChunkWriter(leaf, page, compressor))
                .toList();
        shredder = new Shredder(schema.fields(), chunks);
    }

    /** Adds the rows. The batch starts with a column for each field, and any further columns are ignored. */
    public void write(Batch batch) {
        write(List.of(batch));
    }

    /** Faster than one batch at a time. */
    public void write(List<Batch> batches) {
        shredder.write(batches);
        rows += batches.stream().mapToInt(Batch::size).sum();
    }

    /** Does all the work that is left. The encoder is of no further use. */
    public EncodedRowGroup finish() {
        return new EncodedRowGroup(
                rows, chunks.stream().map(ChunkWriter::finish).toList());
    }
}
