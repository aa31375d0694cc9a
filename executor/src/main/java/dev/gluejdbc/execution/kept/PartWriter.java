package dev.gluejdbc.execution.kept;

import dev.gluejdbc.execution.rows.ColumnPicker;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.spill.RowEncoder;
import dev.gluejdbc.spill.SpillFile;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.RowWidth;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** One worker's means of dividing batches: it encodes each part's rows, and gathers the records into blocks worth writing. */
final class PartWriter {
    private static final long MIN_BLOCK_BYTES = 2 << 10;
    private static final long MAX_BLOCK_BYTES = 128 << 10;
    /** A record is written and read whole, so wide rows get small ones. */
    private static final long MAX_RECORD_BYTES = 512 << 10;

    private final ColumnPicker picker;
    private final Division.Classifier classifier;
    private final SpillFile file;
    private final Reservation memory;
    private final int blockBytes;
    private final RowEncoder encoder = new RowEncoder();
    private final Buffer[] buffers;
    private final int[] parts = new int[Batch.MAX_ROWS];

    /** The rows of the batch, ordered by part, and where each part's end among them. */
    private final int[] ordered = new int[Batch.MAX_ROWS];

    private final int[] ends;
    private final int[] rows = new int[Batch.MAX_ROWS];

    PartWriter(ColumnPicker picker, Division division, Workspace space, Reservation memory) {
        this.picker = picker;
        this.memory = memory;
        classifier = division.classifiers().get();
        file = space.file();
        long affordable = space.memory().share()
                / 4
                / division.parts()
                / space.scheduler().threads();
        blockBytes = (int) Math.max(MIN_BLOCK_BYTES, Math.min(MAX_BLOCK_BYTES, affordable));
        buffers = IntStream.range(0, division.parts()).mapToObj(Buffer::new).toArray(Buffer[]::new);
        ends = new int[division.parts()];
    }

    void add(Batch batch, Consumer<Stretch.OnDisk> written) {
        classifier.classify(batch, parts);
        orderByPart(batch.size());
        FlatVector[] columns = picker.pick(batch);
        int maxRows = RowWidth.of(new Batch(batch.size(), columns)).rowsIn(MAX_RECORD_BYTES);
        for (int part = 0; part < buffers.length; part++) {
            for (int start = part == 0 ? 0 : ends[part - 1]; start < ends[part]; start += maxRows) {
                int count = Math.min(maxRows, ends[part] - start);
                System.arraycopy(ordered, start, rows, 0, count);
                buffers[part].add(encoder.encode(columns, rows, count), count, written);
            }
        }
    }

    void flush(Consumer<Stretch.OnDisk> written) {
        for (Buffer buffer : buffers) {
            buffer.flush(written);
        }
    }

    private void orderByPart(int count) {
        Arrays.fill(ends, 0);
        for (int row = 0; row < count; row++) {
            ends[parts[row]]++;
        }
        int start = 0;
        for (int part = 0; part < ends.length; part++) {
            int size = ends[part];
            ends[part] = start;
            start += size;
        }
        for (int row = 0; row < count; row++) {
            ordered[ends[parts[row]]++] = row;
        }
    }

    private final class Buffer {
        private final int part;
        private byte[] bytes = {};
        private int length;
        private int rowCount;
        private long heapBytes;

        Buffer(int part) {
            this.part = part;
        }

        /** Takes the encoder's record. */
        void add(int size, int count, Consumer<Stretch.OnDisk> written) {
            // A block is the least that can be loaded, so it is bounded as it is in memory too.
            if (length + size > blockBytes || heapBytes > 4L * blockBytes) {
                flush(written);
            }
            if (size > blockBytes) {
                written.accept(
                        new Stretch.OnDisk(file, file.append(encoder.bytes(), size), part, count, encoder.heapBytes()));
                return;
            }
            if (length + size > bytes.length) {
                int larger = Math.min(blockBytes, 2 * (length + size));
                memory.grow(larger - bytes.length);
                bytes = Arrays.copyOf(bytes, larger);
            }
            System.arraycopy(encoder.bytes(), 0, bytes, length, size);
            length += size;
            rowCount += count;
            heapBytes += encoder.heapBytes();
        }

        void flush(Consumer<Stretch.OnDisk> written) {
            if (length > 0) {
                written.accept(new Stretch.OnDisk(file, file.append(bytes, length), part, rowCount, heapBytes));
                length = 0;
                rowCount = 0;
                heapBytes = 0;
            }
        }
    }
}
