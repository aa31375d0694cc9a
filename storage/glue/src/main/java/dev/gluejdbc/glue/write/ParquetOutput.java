package dev.gluejdbc.glue.write;

import dev.gluejdbc.formats.codec.Codec;
import dev.gluejdbc.formats.parquet.ParquetWriter;
import dev.gluejdbc.glue.store.LocalStore;
import dev.gluejdbc.glue.store.Upload;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.vector.Batch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.OptionalInt;

/** One Parquet file, sent in parts as it grows. */
public final class ParquetOutput {
    private static final int FIRST_PART_BYTES = 8 << 20;

    /** S3 allows 10,000 parts, which this stretches to a terabyte. */
    private static final int PARTS_PER_DOUBLING = 1500;

    private static final long MAX_ROW_GROUP_BYTES = 128 << 20;
    private static final int BUDGET_SHARE = 8;

    private final Upload upload;
    private final Uploads uploads;
    private final Reservation memory;
    private final long maxRowGroupBytes;
    private final ParquetWriter writer;
    private final Parts parts = new Parts();

    /** What all the files of a table have in common. */
    public record Format(List<Field> fields, Codec codec, OptionalInt level) {}

    public ParquetOutput(Format format, Upload upload, Uploads uploads, MemoryBudget budget) {
        this.upload = upload;
        this.uploads = uploads;
        this.memory = budget.reservation("writing " + upload.location());
        this.maxRowGroupBytes = Math.min(MAX_ROW_GROUP_BYTES, budget.limit() / BUDGET_SHARE);
        this.writer = new ParquetWriter(format.fields(), parts, format.codec(), format.level());
    }

    /** Writes the batch's first columns. */
    public void write(Batch batch) {
        try {
            writer.write(batch);
            if (writer.bufferedBytes() > maxRowGroupBytes) {
                writer.flushRowGroup();
            }
        } catch (IOException failure) {
            throw LocalStore.explain("write " + upload.location(), failure);
        }
        memory.resize(writer.bufferedBytes() + parts.pending.size());
    }

    /** Starts to make the file visible; {@link Uploads#awaitAll} waits for that. */
    public void finish() {
        try {
            writer.finish();
        } catch (IOException failure) {
            throw LocalStore.explain("write " + upload.location(), failure);
        }
        memory.close();
        uploads.send(parts.pending.toByteArray(), upload::finish);
    }

    private final class Parts extends OutputStream {
        private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
        private int sent;

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        /** A full part waits for the next bytes, so that the last one is never empty. */
        @Override
        public void write(byte[] bytes, int start, int length) {
            for (int done = 0; done < length; ) {
                if (room() == 0) {
                    uploads.send(pending.toByteArray(), upload::append);
                    pending.reset();
                    sent++;
                }
                int taken = Math.min(room(), length - done);
                pending.write(bytes, start + done, taken);
                done += taken;
            }
        }

        private int room() {
            return (FIRST_PART_BYTES << (sent / PARTS_PER_DOUBLING)) - pending.size();
        }
    }
}
