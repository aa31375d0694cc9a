package dev.gluejdbc.glue.write;

import dev.gluejdbc.formats.avro.AvroWriter;
import dev.gluejdbc.formats.codec.Codec;
import dev.gluejdbc.formats.codec.StreamCodec;
import dev.gluejdbc.formats.parquet.EncodedRowGroup;
import dev.gluejdbc.formats.parquet.ParquetWriter;
import dev.gluejdbc.formats.parquet.RowGroupEncoder;
import dev.gluejdbc.formats.row.RowWriter;
import dev.gluejdbc.glue.store.LocalStore;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.OptionalInt;

/**
 * How rows become the bytes of a file.
 *
 * @param extension what the file's name ends in, from the first dot
 * @param runRows how many rows are encoded in one step, which for Parquet is a row group
 * @param runBytes the most that the rows of one step should take
 * @param footerBytesPerRun the heap in which the writer remembers a run until the file ends
 */
public record OutputFormat(
        List<Field> fields, String extension, int runRows, long runBytes, long footerBytesPerRun, Opener opener) {
    /** DuckDB's row group: large enough to compress well, and small enough that a modest table has one for each reader. */
    public static final int ROW_GROUP_ROWS = 60 * Batch.MAX_ROWS;

    private static final long ROW_GROUP_BYTES = 64 << 20;
    private static final long FOOTER_BYTES_PER_CHUNK = 1024;
    private static final int TEXT_RUN_ROWS = 16 * Batch.MAX_ROWS;

    /** Text can be many times as large as its rows, and gains nothing by a long run. */
    private static final long TEXT_RUN_BYTES = 2 << 20;

    /** Starts a file, or refuses the columns. */
    @FunctionalInterface
    interface Opener {
        Encoder open(OutputStream file) throws IOException;
    }

    /** Starts a file of a format that stores rows. */
    @FunctionalInterface
    public interface RowOpener {
        RowWriter open(OutputStream plain) throws IOException;
    }

    /** A write to the file's stream. A file's steps run one after the other, in order. */
    @FunctionalInterface
    interface Step {
        void run() throws IOException;
    }

    interface Encoder {
        /** Does as much as can be done beside other runs of the same file, and returns the rest. */
        Step encode(List<Batch> run);

        /** Ends the file, and returns the columns in which a timestamp lost digits. */
        List<String> finish() throws IOException;
    }

    public static OutputFormat parquet(List<Field> fields, Codec codec, OptionalInt level, int rowGroupRows) {
        long chunks = fields.stream().mapToLong(field -> leavesOf(field.type())).sum();
        return new OutputFormat(
                fields, ".parquet", rowGroupRows, ROW_GROUP_BYTES, chunks * FOOTER_BYTES_PER_CHUNK, file -> {
                    ParquetWriter writer = new ParquetWriter(fields, file, codec, level);
                    return new Encoder() {
                        @Override
                        public Step encode(List<Batch> run) {
                            RowGroupEncoder group = writer.newRowGroup();
                            group.write(run);
                            EncodedRowGroup encoded = group.finish();
                            return () -> writer.append(encoded);
                        }

                        @Override
                        public List<String> finish() throws IOException {
                            writer.finish();
                            return List.of();
                        }
                    };
                });
    }

    private static long leavesOf(Type type) {
        if (type instanceof StructType struct) {
            return struct.types().stream().mapToLong(OutputFormat::leavesOf).sum();
        }
        if (type instanceof MapType map) {
            return leavesOf(map.entry());
        }
        return type instanceof ListType list ? leavesOf(list.element()) : 1;
    }

    public static OutputFormat rows(
            List<Field> fields, String format, StreamCodec codec, OptionalInt level, RowOpener rows) {
        return new OutputFormat(fields, "." + format + codec.extension(), TEXT_RUN_ROWS, TEXT_RUN_BYTES, 0, file -> {
            OutputStream plain = codec.compress(file, level);
            RowWriter writer = rows.open(plain);
            return new Encoder() {
                @Override
                public Step encode(List<Batch> run) {
                    return () -> {
                        for (Batch batch : run) {
                            writer.write(batch);
                        }
                    };
                }

                @Override
                public List<String> finish() throws IOException {
                    writer.finish();
                    plain.close();
                    return writer instanceof AvroWriter avro ? avro.truncatedColumns() : List.of();
                }
            };
        });
    }

    /** Returns this format, once a file without rows has shown that it can hold the columns. */
    public OutputFormat checked() {
        try {
            opener.open(OutputStream.nullOutputStream()).finish();
        } catch (IOException failure) {
            throw LocalStore.explain("write a " + extension + " file", failure);
        }
        return this;
    }
}
