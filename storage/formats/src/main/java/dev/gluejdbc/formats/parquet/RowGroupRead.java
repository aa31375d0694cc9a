package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.formats.ByteRange;
import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.formats.ColumnReader;
import dev.gluejdbc.formats.FileBinding;
import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.vector.Batch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A row group that a scan has to read: the bytes that it takes, and then its rows. */
public final class RowGroupRead {
    private final ParquetScan scan;
    private final FileBinding binding;
    private final int rows;
    private final List<Part> parts = new ArrayList<>();

    private record Part(int field, ChunkMetadata chunk, ByteRange range) {}

    RowGroupRead(ParquetScan scan, FileBinding binding, int rows, IntFunction<ChunkMetadata> chunks) {
        this.scan = scan;
        this.binding = binding;
        this.rows = rows;
        for (FileBinding.StoredField stored : binding.storedFields()) {
            ChunkMetadata chunk = chunks.apply(stored.column());
            try {
                parts.add(new Part(stored.field(), chunk, chunk.range()));
            } catch (QueryException failure) {
                throw binding.locate(stored.field(), failure);
            }
        }
        parts.sort(Comparator.comparingLong(part -> part.range().offset()));
    }

    /** How many rows it has before any condition is applied. */
    public int rows() {
        return rows;
    }

    /** One range for each column to read, by ascending offset; none if only rows and constants are wanted. */
    public List<ByteRange> ranges() {
        return parts.stream().map(Part::range).toList();
    }

    /**
     * The rows that satisfy the conditions. The source does no work and holds no buffers until it is polled.
     *
     * @param fetched the bytes of each of the {@link #ranges}, which must not change until the source is closed
     */
    public Source<Batch> open(List<ByteSlice> fetched) {
        return new Rows(List.copyOf(fetched));
    }

    private final class Rows implements Source<Batch> {
        private final List<ByteSlice> fetched;
        private ParquetScan.@Nullable Workspace workspace;
        private boolean closed;

        Rows(List<ByteSlice> fetched) {
            this.fetched = fetched;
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
            closed = true;
            if (workspace != null) {
                scan.giveBack(workspace);
                workspace = null;
            }
        }

        private void start(ParquetScan.Workspace borrowed) {
            Map<Integer, ColumnReader> readers = new HashMap<>();
            for (int index = 0; index < parts.size(); index++) {
                Part part = parts.get(index);
                readers.put(
                        part.field(),
                        new ChunkReader(part.chunk(), fetched.get(index), borrowed.decoder(part.field())));
            }
            borrowed.assembler().start(binding, rows, readers);
        }
    }
}
