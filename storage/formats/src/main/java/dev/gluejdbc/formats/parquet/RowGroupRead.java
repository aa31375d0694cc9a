package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.formats.Buffers;
import dev.gluejdbc.formats.ByteRange;
import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.formats.ColumnReader;
import dev.gluejdbc.formats.FileBinding;
import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.vector.Batch;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A row group that a scan has to read: the bytes that it takes, and then its rows. */
public final class RowGroupRead {
    private final ParquetScan scan;
    private final FileBinding binding;
    private final Map<Integer, Shape> shapes;
    private final long firstRow;
    private final int rows;
    private final List<ChunkLayout> chunks = new ArrayList<>();

    /**
     * Finds the chunks.
     *
     * @param shapes by field, what to read; a stored field that has none is the row number
     */
    RowGroupRead(
            ParquetScan scan,
            FileBinding binding,
            Map<Integer, Shape> shapes,
            long firstRow,
            int rows,
            Function<LeafColumn, ChunkMetadata> metadata) {
        this.scan = scan;
        this.binding = binding;
        this.shapes = shapes;
        this.firstRow = firstRow;
        this.rows = rows;
        shapes.forEach((field, shape) -> {
            try {
                shape.leaves().map(metadata).forEach(chunk -> chunks.add(chunk.layout()));
            } catch (QueryException failure) {
                throw binding.locate(field, failure);
            }
        });
        chunks.sort(Comparator.comparingLong(chunk -> chunk.range().offset()));
        scan.notePlanned(heapBytes());
    }

    /** How many rows it has before any condition is applied. */
    public int rows() {
        return rows;
    }

    /** One range for each leaf column to read, by ascending offset; none if only rows and constants are wanted. */
    public List<ByteRange> ranges() {
        return chunks.stream().map(ChunkLayout::range).toList();
    }

    /** A guess at the memory that decoding takes, beyond the stored bytes. */
    public long decodingBytes() {
        long vectorBytes = (long) Math.min(rows, scan.batchRows()) * PageDecoder.ROW_BYTES;
        return chunks.stream()
                .mapToLong(chunk -> chunk.decodedBytes() + vectorBytes)
                .sum();
    }

    /** For each of the {@link #ranges}, a guess at its largest page as it is stored. */
    public List<Long> pageBytes() {
        return chunks.stream().map(ChunkLayout::storedPageBytes).toList();
    }

    /**
     * The rows that satisfy the conditions. The source does no work and holds no buffers until it is polled.
     *
     * @param fetched the bytes of each of the {@link #ranges}, which must not change until the source is closed
     */
    public Source<Batch> open(List<ByteSlice> fetched) {
        return new Rows(
                (place, buffers) -> new ChunkBytes(fetched.get(place), InputStream.nullInputStream(), 0, buffers));
    }

    /**
     * As {@link #open}, for a row group that is not to be held whole. Polling waits whenever a stream does.
     *
     * @param starts the first bytes of each range
     * @param rests the other bytes of each, which the caller closes
     */
    public Source<Batch> stream(List<ByteSlice> starts, List<? extends InputStream> rests) {
        return new Rows((place, buffers) -> new ChunkBytes(
                starts.get(place),
                rests.get(place),
                chunks.get(place).range().length() - starts.get(place).length(),
                buffers));
    }

    private long heapBytes() {
        return (chunks.size() + 2L) * ChunkLayout.HEAP_BYTES;
    }

    private final class Rows implements Source<Batch> {
        private final BiFunction<Integer, Buffers, ChunkBytes> bytes;

        /** For nested and streamed columns, whose needs differ too much between files for buffers to be worth keeping. */
        private final Buffers buffers = scan.newBuffers();

        private ParquetScan.@Nullable Workspace workspace;
        private boolean closed;

        Rows(BiFunction<Integer, Buffers, ChunkBytes> bytes) {
            this.bytes = bytes;
        }

        @Override
        public Poll<Batch> poll() {
            if (closed) {
                return Poll.finished();
            }
            if (workspace == null) {
                workspace = scan.borrow();
                start(workspace);
            }
            Poll<Batch> next = workspace.assembler().poll();
            if (next instanceof Poll.Finished) {
                close();
            }
            return next;
        }

        @Override
        public void close() {
            if (!closed) {
                scan.noteRead(heapBytes());
            }
            closed = true;
            if (workspace != null) {
                scan.giveBack(workspace);
                workspace = null;
            }
            buffers.close();
        }

        private void start(ParquetScan.Workspace borrowed) {
            Map<LeafColumn, Integer> places = new HashMap<>();
            for (int index = 0; index < chunks.size(); index++) {
                places.put(chunks.get(index).column(), index);
            }
            Map<Integer, ColumnReader> readers = new HashMap<>();
            for (FileBinding.StoredField stored : binding.storedFields()) {
                int field = stored.field();
                Iterator<PageDecoder> decoders = borrowed.decoders(field);
                readers.put(field, reader(shapes.get(field), leaf -> {
                    int place = Objects.requireNonNull(places.get(leaf));
                    return new ChunkPages(chunks.get(place), bytes.apply(place, buffers), decoders.next());
                }));
            }
            borrowed.assembler().start(binding, rows, readers);
        }

        private ColumnReader reader(@Nullable Shape shape, Function<LeafColumn, ChunkPages> pages) {
            if (shape == null) {
                return new RowNumbers(firstRow);
            }
            return shape instanceof LeafColumn column
                    ? new ChunkReader(column, pages.apply(column))
                    : new NestedReader(shape, leaf -> new LeafReader(leaf, rows, pages.apply(leaf), buffers), buffers);
        }
    }
}
